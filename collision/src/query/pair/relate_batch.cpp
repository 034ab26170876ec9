#include <kouten/collision/relate.h>

#include "collision/src/base/batch.h"
#include "core/src/threads/parallel.h"

namespace kouten {
namespace {

/// A shape in one pose after another. A collider is copied only once, so that threads do not
/// contend for the count of its owners.
class PosedShape {
public:
    PosedShape(const Shape& shape, std::span<const Placement> poses)
        : shape_(shape),
          poses_(poses),
          posed_(poses.size() == 1 ? placed(shape, poses[0]) : shape) {}

    const Shape& at(std::size_t index) {
        if (poses_.size() == 1) {
            return posed_;
        }
        if (const auto* mesh = std::get_if<Placed<Collider>>(&shape_)) {
            std::get<Placed<Collider>>(posed_).placement =
                mesh->placement == Placement() ? poses_[index]
                                               : mesh->placement.then(poses_[index]);
        } else {
            posed_ = placed(shape_, poses_[index]);
        }
        return posed_;
    }

private:
    const Shape& shape_;
    std::span<const Placement> poses_;
    Shape posed_;
};

template <typename Result, typename Query>
void answerForPoses(const Shape& a, std::span<const Placement> poses_a, const Shape& b,
                    std::span<const Placement> poses_b, std::span<Result> results,
                    std::size_t poses_per_task, int threads, const Query& query) {
    checkThreadCount(threads);
    for (const std::size_t count : {poses_a.size(), poses_b.size()}) {
        if (count != 1) {
            detail::checkBatchSize("poses", count, results.size());
        }
    }
    forEachBlock(results.size(), poses_per_task, threads, [&](std::size_t begin, std::size_t end) {
        PosedShape posed_a(a, poses_a);
        PosedShape posed_b(b, poses_b);
        for (std::size_t index = begin; index < end; ++index) {
            results[index] = query(posed_a.at(index), posed_b.at(index));
        }
    });
}

}  // namespace

void relate(const Shape& a, std::span<const Placement> poses_a, const Shape& b,
            std::span<const Placement> poses_b, std::span<Manifold> manifolds,
            const RelateOptions& options, int threads) {
    constexpr std::size_t kPosesPerTask = 4;

    answerForPoses(
        a, poses_a, b, poses_b, manifolds, kPosesPerTask, threads,
        [&](const Shape& first, const Shape& second) { return relate(first, second, options); });
}

void collides(const Shape& a, std::span<const Placement> poses_a, const Shape& b,
              std::span<const Placement> poses_b, std::span<std::uint8_t> answers, int threads) {
    constexpr std::size_t kPosesPerTask = 128;

    answerForPoses(a, poses_a, b, poses_b, answers, kPosesPerTask, threads,
                   [](const Shape& first, const Shape& second) {
                       return static_cast<std::uint8_t>(collides(first, second));
                   });
}

}  // namespace kouten
