#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <kouten/renderer/frame.h>

#include "app/viewer/cached_job.h"
#include "app/viewer/display/coloring.h"
#include "app/viewer/editable_scene.h"
#include "app/viewer/orbit_camera.h"

namespace kouten::app {

inline constexpr Rgba kSelectionColor{0.3, 0.62, 1, 1};
inline constexpr Color kCapColor{0.78, 0.42, 0.26};

std::optional<ClipPlane> clipPlaneOf(const EditableScene& scene, const Camera& camera);

/// A mesh in one colour over the surface that it lies in, which shows through all others.
Surface highlight(std::shared_ptr<const Mesh> mesh, const Placement& placement, const Rgba& color,
                  const Camera& camera);

/// Keeps what is drawn of a scene in step with it: meshes without their hidden pieces, colours that
/// stand for numbers, the selected piece and the section's cap.
class Display {
public:
    /// The scene must outlive it.
    explicit Display(const EditableScene& scene) : scene_(scene) {}

    /// Call it after each change to the scene or to the up axis.
    void follow(UpAxis up);

    bool isBusy() const { return deviations_.isBusy() || cap_.isBusy(); }

    bool isMeasuring() const { return deviations_.isBusy(); }

    /// As the inspector's.
    bool collect(double patience);

    /// Null unless the item is coloured by a field, and the numbers have come.
    const ColorScale* scaleOf(std::size_t item) const;

    /// Points round what is selected. Empty if nothing is.
    std::vector<Vec3> outlineOfSelection() const;

    /// Items that look alike become instances of one surface. Faint ones are mere surroundings.
    void draw(const Look& look, bool is_faint, Frame& frame) const;

    void drawLegends(const OrbitCamera& camera, Frame& frame) const;

private:
    struct Appearance;

    struct DeviationRequest {
        Bodies bodies;
        std::vector<std::size_t> items;

        bool operator==(const DeviationRequest&) const = default;
    };

    struct Deviation {
        std::shared_ptr<const Mesh> mesh;
        std::shared_ptr<const Field> field;
    };

    struct CapRequest {
        Section section;
        Bodies bodies;
        std::vector<std::shared_ptr<Appearance>> appearances;

        bool operator==(const CapRequest&) const = default;
    };

    struct Cap {
        std::shared_ptr<const Mesh> mesh;
        std::vector<std::array<Vec3, 2>> outline;
    };

    static Cap makeCap(const CapRequest& request);

    void requestDeviations();
    std::shared_ptr<const Field> deviationOf(std::size_t item) const;
    void dressItems();
    void followSelection();
    void drawCap(const Look& look, Frame& frame) const;

    const EditableScene& scene_;
    UpAxis up_ = UpAxis::Y;

    /// One for each item.
    std::vector<std::shared_ptr<Appearance>> appearances_;

    /// The selected piece, the mesh that it is of, and its triangles.
    std::optional<Piece> piece_;
    std::shared_ptr<const Mesh> piece_source_;
    std::shared_ptr<const Mesh> piece_mesh_;

    CachedJob<DeviationRequest, std::map<std::size_t, Deviation>> deviations_;
    CachedJob<CapRequest, Cap> cap_;
};

}  // namespace kouten::app
