#pragma once

// How the viewer shows its objects, and what it asks about them. Flags and scene files fill this
// in.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include <kouten/collision/collider.h>
#include <kouten/collision/ray.h>
#include <kouten/collision/target.h>

#include "app/stage/bounce.h"

namespace kouten::app {

enum class UpAxis { Y, Z };

/// How the scene is drawn.
struct Look {
    UpAxis up = UpAxis::Y;
    bool wireframe = false;
    bool flat = false;
    bool see_through = false;
    bool ground = true;
    bool axes = true;
    bool orthographic = false;

    /// Of the points of a cloud, in pixels.
    double point_size = 3;

    bool operator==(const Look&) const = default;
};

inline constexpr double kLargestPointSize = 20;

/// Which of the inspector's findings are worked out and drawn.
struct Switches {
    bool all_hits = false;
    bool visited_boxes = false;
    bool measurement = true;

    bool sphere = false;
    bool box = false;
    bool oriented_box = false;
    bool hull = false;
    bool tree = false;
    int tree_depth = 2;

    bool pairs = false;
    bool flaws = false;
    bool clashes = false;

    /// An overlap no deeper than this is no clash.
    double max_depth = 0;

    bool hasProxy() const { return sphere || box || oriented_box || hull; }

    bool operator==(const Switches&) const = default;
};

/// No tree is nearly so deep.
inline constexpr int kMaxTreeDepth = 1000;

using NamedSwitch = std::pair<std::string_view, bool*>;

/// As --show and a scene file name them.
inline std::array<NamedSwitch, 17> namedSwitches(Look& look, Switches& switches) {
    return {{{"wireframe", &look.wireframe},
             {"flat", &look.flat},
             {"through", &look.see_through},
             {"ortho", &look.orthographic},
             {"grid", &look.ground},
             {"axes", &look.axes},
             {"sphere", &switches.sphere},
             {"aabb", &switches.box},
             {"obb", &switches.oriented_box},
             {"hull", &switches.hull},
             {"tree", &switches.tree},
             {"visited", &switches.visited_boxes},
             {"hits", &switches.all_hits},
             {"measure", &switches.measurement},
             {"pairs", &switches.pairs},
             {"clashes", &switches.clashes},
             {"flaws", &switches.flaws}}};
}

/// The query that the user last turned to. The panel shows it, and its command is the one copied.
enum class Topic { Ray, Bounds, Pairs, Clashes, Flaws, Ball };

inline constexpr std::array<std::string_view, 6> kTopicNames{"ray",     "bounds", "pairs",
                                                             "clashes", "flaws",  "ball"};

/// The tab that is open under the list of objects.
enum class Tool { Place, Parts, Section, Color };

inline constexpr std::array<std::string_view, 4> kToolNames{"place", "parts", "section", "colour"};

struct RayQuery {
    Ray ray;
    QueryOptions options = {};
};

/// A plane that cuts away all that lies beyond it.
struct Section {
    /// A unit vector toward what is cut away.
    Vec3 normal{0, 1, 0};

    /// From the origin, along the normal.
    double offset = 0;

    /// Positive where the point is cut away.
    double heightOf(const Vec3& point) const { return glm::dot(normal, point) - offset; }

    Vec3 footOf(const Vec3& point) const { return point - normal * heightOf(point); }

    bool operator==(const Section&) const = default;
};

/// The two ways in which a model's faces are sorted into pieces.
enum class PieceKind { Part, Material };

/// A part or a material, by a name that outlasts changes to the rest of its model.
struct PieceName {
    PieceKind kind = PieceKind::Part;
    std::string name;

    /// How many earlier ones have the same name.
    std::size_t occurrence = 0;

    bool operator==(const PieceName&) const = default;

    bool operator<(const PieceName& other) const {
        return std::tie(kind, name, occurrence) <
               std::tie(other.kind, other.name, other.occurrence);
    }
};

struct ViewerSetup {
    Look look = {};
    Switches switches = {};

    /// The camera's turn about the up axis, and its angle above the horizon, in radians.
    std::optional<Vec2> view_angles;

    /// What the camera circles, and from how far. Each is that of the framed scene if it is empty.
    std::optional<Vec3> pivot;
    std::optional<double> distance;

    std::optional<Section> section;

    std::optional<RayQuery> ray;

    /// The ray from whose hit that of `ray` is measured.
    std::optional<RayQuery> earlier_ray;

    std::optional<BounceSettings> ball;

    std::optional<std::size_t> selection;
    std::optional<PieceName> selected_piece;
    bool frames_selection = false;

    /// The clash to go to, counted from the deepest.
    std::optional<std::size_t> clash;

    /// Where the timeline stands. Without it, the paths play until their first contact.
    std::optional<double> time;

    std::optional<Topic> topic;
    Tool tool = Tool::Place;

    /// The scene file that all this came from and is saved to, if there is one.
    std::string file = {};

    /// For the files that are opened later.
    ColliderOptions collider_options = {};
};

}  // namespace kouten::app
