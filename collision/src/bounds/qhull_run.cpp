// The only file that sees Qhull, whose macros have names as common as True and False.

#include "collision/src/bounds/qhull_run.h"

#include <algorithm>
#include <cstdio>
#include <limits>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>
#include <libqhull_r/libqhull_r.h>

#include <kouten/core/error.h>

namespace kouten::detail {
namespace {

/// Merging a face takes time by the square of its corners: about 0.1 s for this many.
constexpr int kMostCornersToMerge = 1500;

/// The first run stops after adding this many vertices, to see whether such a face is growing. It
/// is taken to be if one has a fiftieth of them.
constexpr int kFirstRunVertices = 2000;
constexpr int kVerticesPerGrowingCorner = 50;

/// One run of Qhull, with all of its state.
class QhullRun {
public:
    QhullRun(std::span<double> coordinates, int dimensions, std::string command)
        : messages_(fmemopen(nullptr, kMessageRoom, "w+")) {
        if (messages_ == nullptr) {
            throw std::bad_alloc();
        }
        qh_zero(&state_, messages_);
        status_ =
            qh_new_qhull(&state_, dimensions, static_cast<int>(coordinates.size() / dimensions),
                         coordinates.data(), False, command.data(), nullptr, messages_);
    }

    QhullRun(const QhullRun&) = delete;
    QhullRun& operator=(const QhullRun&) = delete;

    ~QhullRun() {
        int blocks_left = 0;
        int bytes_left = 0;
        qh_freeqhull(&state_, False);
        qh_memfreeshort(&state_, &blocks_left, &bytes_left);
        std::fclose(messages_);
    }

    /// Throws std::bad_alloc if it ran out of memory.
    bool hasFailed() const {
        if (status_ == qh_ERRmem) {
            throw std::bad_alloc();
        }
        return status_ != qh_ERRnone;
    }

    int vertexCount() const { return state_.num_vertices; }

    /// About how many corners the largest face has. Its triangles share one normal.
    int largestFace() const {
        std::unordered_map<const coordT*, int> triangles;
        int most = 0;
        for (facetT* facet = state_.facet_list; facet->next != nullptr; facet = facet->next) {
            most = facet->tricoplanar != 0 ? std::max(most, ++triangles[facet->normal]) : most;
        }
        return most;
    }

    HullBoundary boundary() {
        HullBoundary result;
        for (facetT* facet = state_.facet_list; facet->next != nullptr; facet = facet->next) {
            const std::size_t first = result.corners.size();
            for (int i = 0; i < state_.hull_dim; ++i) {
                const vertexT* vertex = SETelemt_(facet->vertices, i, vertexT);
                result.corners.push_back(qh_pointid(&state_, vertex->point));
            }
            if (facet->toporient != 0) {
                std::swap(result.corners[first], result.corners[first + 1]);
            }
        }

        const double joggle = state_.JOGGLEmax < REALmax / 2 ? state_.JOGGLEmax : 0;
        result.dent = state_.max_outside - state_.min_vertex + 2 * state_.DISTround + 4 * joggle;
        return result;
    }

private:
    /// Qhull insists on a stream for its messages. This one is in memory, and nobody reads it.
    static constexpr std::size_t kMessageRoom = 256;

    FILE* messages_;
    qhT state_;
    int status_ = qh_ERRnone;
};

/// Merges the facets that rounding cannot tell apart, and cuts them into triangles. Empty if that
/// goes astray, or would take too long.
std::optional<HullBoundary> boundaryByMerging(std::span<double> coordinates, int dimensions,
                                              double rounding) {
    // The number has no decimal point, which Qhull would read by the locale.
    const std::string command = fmt::format("qhull Pp Qt E{:.0f}e-20", rounding * 1e20);
    bool is_limited = dimensions == 3;
    for (int limit = kFirstRunVertices;; limit *= 2) {
        const auto run = std::make_unique<QhullRun>(
            coordinates, dimensions, is_limited ? fmt::format("{} TA{}", command, limit) : command);
        if (run->hasFailed()) {
            return std::nullopt;
        }
        if (!is_limited || run->vertexCount() < limit) {
            return run->boundary();
        }
        const int corners = run->largestFace();
        if (corners > kMostCornersToMerge) {
            return std::nullopt;
        }
        is_limited = corners > limit / kVerticesPerGrowingCorner;
    }
}

}  // namespace

HullBoundary runQhull(std::span<double> coordinates, int dimensions, double rounding) {
    if (coordinates.size() > static_cast<std::size_t>(std::numeric_limits<int>::max())) {
        throw Error("there are too many points for a convex hull");
    }

    if (std::optional<HullBoundary> merged = boundaryByMerging(coordinates, dimensions, rounding)) {
        return *std::move(merged);
    }

    // Qhull jiggles the points, from 1e-11 upward and always alike, until no facets need merging.
    const auto run = std::make_unique<QhullRun>(coordinates, dimensions, "qhull Pp QJ");
    if (run->hasFailed()) {
        throw Error("Qhull could not find the convex hull");
    }
    return run->boundary();
}

}  // namespace kouten::detail
