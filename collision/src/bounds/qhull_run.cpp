// The only file that sees Qhull, whose macros have names as common as True and False.

#include "collision/src/bounds/qhull_run.h"

#include <cstdio>
#include <limits>
#include <memory>
#include <new>
#include <string>
#include <utility>

#include <fmt/core.h>
#include <libqhull_r/libqhull_r.h>

#include <kouten/core/error.h>

namespace kouten::detail {
namespace {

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

    int status() const { return status_; }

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

}  // namespace

HullBoundary runQhull(std::span<double> coordinates, int dimensions, double rounding) {
    if (coordinates.size() > static_cast<std::size_t>(std::numeric_limits<int>::max())) {
        throw Error("there are too many points for a convex hull");
    }

    // Qhull first merges the facets that rounding cannot tell apart, and cuts them into triangles.
    // Where that goes astray, it jiggles the points until no facets need merging. The number has no
    // decimal point, which Qhull would read by the locale.
    const std::string merging = fmt::format("qhull Pp Qt E{:.0f}e-20", rounding * 1e20);
    int status = qh_ERRnone;
    for (const std::string& command : {merging, std::string("qhull Pp QJ")}) {
        const auto run = std::make_unique<QhullRun>(coordinates, dimensions, command);
        status = run->status();
        if (status == qh_ERRnone) {
            return run->boundary();
        }
        if (status == qh_ERRmem) {
            throw std::bad_alloc();
        }
    }
    throw Error(fmt::format("Qhull could not find the convex hull (its error {})", status));
}

}  // namespace kouten::detail
