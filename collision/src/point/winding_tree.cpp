#include "collision/src/point/winding_tree.h"

#include <bit>
#include <cmath>
#include <numbers>

#include <glm/matrix.hpp>

#include "collision/src/bounds/boxes.h"
#include "core/src/predicates.h"

namespace kouten::detail {
namespace {

/// Whether a point in a triangle's plane lies on the triangle, exactly.
bool liesOn(const Triangle& triangle, const Vec3& point) {
    const Vec3 normal = unitNormal(triangle);
    int lowest = 0;
    int highest = 0;
    for (int corner = 0; corner < 3; ++corner) {
        const int side = sideOfEdge(point, normal, triangle[corner], triangle[(corner + 1) % 3]);
        lowest = std::min(lowest, side);
        highest = std::max(highest, side);
    }
    return lowest == 0 || highest == 0;
}

/// Positive from behind the triangle (Van Oosterom and Strackee, 1983). The sign is taken exactly,
/// as the angle jumps by a whole sphere across the face. Nothing for a point on the triangle.
std::optional<double> solidAngle(const Triangle& triangle, const Vec3& point, const Mat3& linear) {
    const int side = sideOfPlane(triangle, point);
    if (side == 0) {
        return liesOn(triangle, point) ? std::nullopt : std::optional(0.0);
    }

    const Vec3 a = linear * (triangle[0] - point);
    const Vec3 b = linear * (triangle[1] - point);
    const Vec3 c = linear * (triangle[2] - point);
    const Vec3 lengths(glm::length(a), glm::length(b), glm::length(c));
    const double volume = std::abs(glm::dot(a, glm::cross(b, c)));
    const double spread = lengths.x * lengths.y * lengths.z + glm::dot(b, c) * lengths.x +
                          glm::dot(c, a) * lengths.y + glm::dot(a, b) * lengths.z;
    return -2 * side * std::atan2(volume, spread);
}

}  // namespace

WindingTree::WindingTree(const Tree& tree, std::span<const Triangle> triangles)
    : frame_(tree.frame), triangles_(triangles) {
    // Spatial splits list a triangle in several leaves, but it must count once.
    std::vector<bool> taken(triangles.size());
    addPatch(tree, Tree::root(), taken);

    patches_.push_back({.first = static_cast<std::uint32_t>(order_.size())});
    patches_.shrink_to_fit();
    order_.shrink_to_fit();
    for (std::size_t index = patches_.size() - 1; index-- > 0;) {
        summarise(index);
    }
}

void WindingTree::addPatch(const Tree& tree, Link link, std::vector<bool>& taken) {
    const std::size_t index = patches_.size();
    patches_.push_back({.first = static_cast<std::uint32_t>(order_.size())});

    if (link.isLeaf()) {
        for (const std::int32_t triangle : tree.leaf(link).triangles) {
            if (triangle != Leaf::kEmptyLane && !taken[triangle]) {
                taken[triangle] = true;
                order_.push_back(static_cast<std::uint32_t>(triangle));
            }
        }
    } else {
        for (std::uint32_t slots = tree.node(link).occupied; slots != 0; slots &= slots - 1) {
            addPatch(tree, tree.node(link).children[std::countr_zero(slots)], taken);
        }
    }

    patches_[index].next = static_cast<std::uint32_t>(patches_.size());
    if (patches_[index].first == order_.size()) {
        patches_.resize(index);
    }
}

/// Sums a patch's triangles, or its children, which must have been summed already.
void WindingTree::summarise(std::size_t index) {
    Patch& patch = patches_[index];
    Aabb box = emptyBox();
    Vec3 area(0);
    Mat3 moment(0);  // About the frame's origin, until the centre is known.

    for (std::uint32_t member = patch.first; member < patches_[index + 1].first; ++member) {
        const auto& [a, b, c] = triangles_[order_[member]];
        const Triangle corners{frame_.toTree(a), frame_.toTree(b), frame_.toTree(c)};
        const Vec3 own_area = glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0;
        box = united(box, boxOf(corners));
        area += own_area;
        patch.surface += static_cast<float>(glm::length(own_area));
        moment += glm::outerProduct((corners[0] + corners[1] + corners[2]) / 3.0, own_area);
    }
    for (std::size_t child = index + 1; child < patch.next; child = patches_[child].next) {
        const Vec3 center = patches_[child].center;
        const Vec3 half_size = patches_[child].half_size;
        box = united(box, {center - half_size, center + half_size});
        area += Vec3(patches_[child].area);
        patch.surface += patches_[child].surface;
        moment +=
            Mat3(patches_[child].moment) + glm::outerProduct(center, Vec3(patches_[child].area));
    }

    for (int axis = 0; axis < 3; ++axis) {
        patch.center[axis] = roundedToFloat(centerOf(box)[axis]);
    }
    const Vec3 center = patch.center;
    patch.half_size = glm::max(box.max - center, center - box.min);
    patch.area = area;
    patch.moment = moment - glm::outerProduct(center, area);
}

std::optional<WindingEstimate> WindingTree::windingNumber(const Vec3& point, const Mat3& linear,
                                                          double remoteness) const {
    // Solid angles do not change with uniform scale, so the map is brought to size 1.
    const Mat3 map = linear / largestMagnitude(mappedReach(linear, Vec3(1)));
    const Mat3 metric = glm::transpose(map) * map;
    const double volume_scale = std::abs(glm::determinant(map));
    const Vec3 query = frame_.toTree(point);
    const double area_scale = std::sqrt(std::max({lengthSquared(glm::cross(map[0], map[1])),
                                                  lengthSquared(glm::cross(map[1], map[2])),
                                                  lengthSquared(glm::cross(map[2], map[0]))}));

    double angle = 0;
    double error = 0;
    for (std::size_t index = 0; index + 1 < patches_.size();) {
        const Patch& patch = patches_[index];
        const Vec3 offset = Vec3(patch.center) - query;
        const Vec3 pulled = metric * offset;
        const double square = glm::dot(offset, pulled);
        const Vec3 half_size = patch.half_size;
        const double square_radius = glm::dot(half_size, mappedReach(metric, half_size));

        if (square > remoteness * remoteness * square_radius) {
            // An element at r with normal n subtends |det| r . n / (r^T metric r)^(3/2). These are
            // the first two terms of that, expanded about the patch's centre.
            const Mat3 moment = patch.moment;
            const double trace = moment[0][0] + moment[1][1] + moment[2][2];
            const double sum = glm::dot(offset, Vec3(patch.area)) + trace -
                               3 * glm::dot(pulled, moment * offset) / square;
            angle += volume_scale * sum / (square * std::sqrt(square));

            // The third is at most 3 |x - center|^2 / r^4 for each unit of area, and that square
            // averages about a third of the radius's.
            error += area_scale * patch.surface * square_radius / (square * square);
            index = patch.next;
            continue;
        }

        ++index;
        for (std::uint32_t member = patch.first; member < patches_[index].first; ++member) {
            const std::optional<double> own = solidAngle(triangles_[order_[member]], point, map);
            if (!own) {
                return std::nullopt;
            }
            angle += *own;
        }
    }
    constexpr double kWholeSphere = 4 * std::numbers::pi;
    return WindingEstimate{angle / kWholeSphere, error / kWholeSphere};
}

std::size_t WindingTree::bytes() const {
    return patches_.capacity() * sizeof(Patch) + order_.capacity() * sizeof(std::uint32_t);
}

}  // namespace kouten::detail
