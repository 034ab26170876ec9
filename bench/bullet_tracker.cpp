#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <LinearMath/btAabbUtil2.h>

#include "bench/box_tracker.h"

namespace kouten::bench {
namespace {

class BulletTracker : public BoxTracker {
public:
    BulletTracker(const BoxScene& scene) : scene_(scene) {
        // Leaves reach ahead by a quarter of their size, which about halves the default's time.
        broad_phase_.setVelocityPrediction(0.5F);

        // Setting up is quickest if pairs are looked for once the tree is built.
        broad_phase_.m_deferedcollide = true;
        for (const BoxScene::Mover& mover : scene.boxes) {
            const Aabb box = mover.boxAt(0);
            proxies_.push_back(broad_phase_.createProxy(
                inFloats(box.min), inFloats(box.max), BOX_SHAPE_PROXYTYPE, nullptr,
                btBroadphaseProxy::DefaultFilter, btBroadphaseProxy::AllFilter, nullptr));
        }
        broad_phase_.optimize();
        broad_phase_.calculateOverlappingPairs(nullptr);
        broad_phase_.m_deferedcollide = false;
    }

    // destroyProxy would go through all pairs for each box.
    ~BulletTracker() override {
        for (btBroadphaseProxy* proxy : proxies_) {
            btAlignedFree(proxy);
        }
    }

    void goTo(int frame) override {
        for (std::uint32_t i = 0; i < scene_.moving_count; ++i) {
            const Aabb box = scene_.boxes[i].boxAt(frame);
            broad_phase_.setAabb(proxies_[i], inFloats(box.min), inFloats(box.max), nullptr);
        }
        broad_phase_.calculateOverlappingPairs(nullptr);
        listPairs();
    }

    std::span<const Pair> pairs() const override { return pairs_; }

private:
    /// The cache pairs fattened boxes, of which about half are apart.
    void listPairs() {
        const btBroadphasePairArray& cache = broad_phase_.m_paircache->getOverlappingPairArray();
        const int first_id = proxies_.front()->getUid();
        pairs_.clear();
        for (int i = 0; i < cache.size(); ++i) {
            const btBroadphaseProxy& a = *cache[i].m_pProxy0;
            const btBroadphaseProxy& b = *cache[i].m_pProxy1;
            if (TestAabbAgainstAabb2(a.m_aabbMin, a.m_aabbMax, b.m_aabbMin, b.m_aabbMax)) {
                pairs_.emplace_back(a.getUid() - first_id, b.getUid() - first_id);
            }
        }
    }

    static btVector3 inFloats(const Vec3& v) {
        return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
    }

    const BoxScene& scene_;
    btDbvtBroadphase broad_phase_;
    std::vector<btBroadphaseProxy*> proxies_;
    std::vector<Pair> pairs_;
};

}  // namespace

std::unique_ptr<BoxTracker> makeBulletTracker(const BoxScene& scene) {
    return std::make_unique<BulletTracker>(scene);
}

}  // namespace kouten::bench
