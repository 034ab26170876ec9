#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>

#include "bench/box_tracker.h"

namespace kouten::bench {
namespace {

class FclTracker : public BoxTracker {
public:
    explicit FclTracker(const BoxScene& scene) : scene_(scene) {
        objects_.reserve(scene.boxes.size());
        std::vector<fcl::CollisionObjectd*> pointers;
        for (const BoxScene::Mover& mover : scene.boxes) {
            const Vec3 size = 2.0 * mover.half_size;
            objects_.emplace_back(std::make_shared<fcl::Boxd>(size.x, size.y, size.z));
            place(objects_.back(), mover.centerAt(0));
            pointers.push_back(&objects_.back());
        }
        manager_.registerObjects(pointers);
        manager_.setup();
    }

    void goTo(int frame) override {
        for (std::uint32_t i = 0; i < scene_.moving_count; ++i) {
            place(objects_[i], scene_.boxes[i].centerAt(frame));
        }
        manager_.update();
        pairs_.clear();
        manager_.collide(this, notePair);
    }

    std::span<const Pair> pairs() const override { return pairs_; }

private:
    static void place(fcl::CollisionObjectd& object, const Vec3& center) {
        object.setTranslation(fcl::Vector3d(center.x, center.y, center.z));
        object.computeAABB();
    }

    /// Returns whether to stop.
    static bool notePair(fcl::CollisionObjectd* a, fcl::CollisionObjectd* b, void* tracker) {
        FclTracker& self = *static_cast<FclTracker*>(tracker);
        self.pairs_.emplace_back(a - self.objects_.data(), b - self.objects_.data());
        return false;
    }

    const BoxScene& scene_;
    std::vector<fcl::CollisionObjectd> objects_;
    fcl::DynamicAABBTreeCollisionManagerd manager_;
    std::vector<Pair> pairs_;
};

}  // namespace

std::unique_ptr<BoxTracker> makeFclTracker(const BoxScene& scene) {
    return std::make_unique<FclTracker>(scene);
}

}  // namespace kouten::bench
