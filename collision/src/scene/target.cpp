#include <kouten/collision/target.h>

namespace kouten {

Target::Target(const Collider& collider) : Target(std::make_shared<const Collider>(collider)) {}

Target::Target(const Scene& scene) : Target(std::make_shared<const Scene>(scene)) {}

}  // namespace kouten
