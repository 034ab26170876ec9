find_package(hwy REQUIRED)

kouten_add_library(collision
    src/bounds/fitting.cpp
    src/bounds/hull.cpp
    src/bounds/hull_data.cpp
    src/bounds/hull_surface.cpp
    src/bounds/oriented_box.cpp
    src/bounds/overlaps.cpp
    src/bounds/quickhull.cpp
    src/bounds/shape.cpp
    src/bounds/shape_center.cpp
    src/bounds/shape_check.cpp
    src/bounds/shape_mesh.cpp
    src/bounds/shape_ray.cpp
    src/bounds/spread.cpp
    src/bounds/tightest_frame.cpp
    src/broadphase/broad_phase.cpp
    src/broadphase/dynamic_tree.cpp
    src/broadphase/grid/cell_kernels.cpp
    src/broadphase/grid/dealer.cpp
    src/broadphase/grid/grid.cpp
    src/broadphase/grid/lattice.cpp
    src/broadphase/grid/swept_cells.cpp
    src/broadphase/grid_search.cpp
    src/broadphase/pair_list.cpp
    src/broadphase/sorted_axis.cpp
    src/broadphase/sweep_and_prune.cpp
    src/broadphase/tree_search.cpp
    src/collider.cpp
    src/contact/contact_set.cpp
    src/contact/convex/clipping.cpp
    src/contact/convex/closed_forms.cpp
    src/contact/convex/contacts.cpp
    src/contact/convex/convex_pair.cpp
    src/contact/convex/core.cpp
    src/contact/convex/epa.cpp
    src/contact/convex/face.cpp
    src/contact/convex/gjk.cpp
    src/contact/convex/nearest.cpp
    src/contact/convex/separating_axes.cpp
    src/contact/convex/separation.cpp
    src/contact/convex/simplex.cpp
    src/contact/manifold.cpp
    src/contact/mesh/convex_mesh.cpp
    src/contact/mesh/convex_walk.cpp
    src/contact/mesh/crossings.cpp
    src/contact/mesh/hidden_overlap.cpp
    src/contact/mesh/meeting_normals.cpp
    src/contact/mesh/mesh_pair.cpp
    src/contact/mesh/pair_frame.cpp
    src/contact/mesh/pair_walk.cpp
    src/contact/mesh/placed_mesh.cpp
    src/contact/mesh/triangle_crossing.cpp
    src/contact/polygon_pair.cpp
    src/contact/relate.cpp
    src/contact/tolerance.cpp
    src/inspection.cpp
    src/motion/ball.cpp
    src/motion/ball_rules.cpp
    src/motion/corridor.cpp
    src/motion/crowd/ball_stepper.cpp
    src/motion/crowd/flights.cpp
    src/motion/crowd/loads.cpp
    src/motion/crowd/neighbours.cpp
    src/motion/crowd/pile.cpp
    src/motion/crowd/pile_contacts.cpp
    src/motion/crowd/pushed_groups.cpp
    src/motion/crowd/pushes.cpp
    src/motion/falling_point.cpp
    src/motion/leg.cpp
    src/motion/limits.cpp
    src/motion/obstacle.cpp
    src/motion/surroundings.cpp
    src/motion/sweep.cpp
    src/motion/touches.cpp
    src/planar/planar_outline.cpp
    src/planar/separating_axes.cpp
    src/point/interior.cpp
    src/point/point_queries.cpp
    src/point/topology.cpp
    src/point/triangle_distance.cpp
    src/point/winding_tree.cpp
    src/ray/crossing.cpp
    src/ray/filter_ray.cpp
    src/ray/kernels.cpp
    src/ray/polygon.cpp
    src/ray/probe.cpp
    src/ray/questions.cpp
    src/ray/ray_check.cpp
    src/ray/ray_grid.cpp
    src/ray/ray_queries.cpp
    src/ray/searches.cpp
    src/scene.cpp
    src/scene_data.cpp
    src/tree/binary_tree.cpp
    src/tree/build.cpp
    src/tree/editable_tree.cpp
    src/tree/large_array.cpp
    src/tree/packing.cpp
    src/tree/spatial_split.cpp
    src/tree/split.cpp
    src/tree/tree_insertion.cpp
    src/world/colliding_objects.cpp
    src/world/detection.cpp
    src/world/swept_collisions.cpp
    src/world/world.cpp
)
target_link_libraries(kouten_collision PUBLIC kouten::core PRIVATE fmt::fmt hwy::hwy)

# The kernels are at most eight floats wide, so AVX-512 processors run the AVX2 version. Vectors of
# no fixed size cannot be members of structs, so Arm processors run the NEON one.
set(KOUTEN_HIGHWAY_TARGETS
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)"
    CACHE INTERNAL "")
target_compile_definitions(kouten_collision PRIVATE ${KOUTEN_HIGHWAY_TARGETS})

# Highway includes these files again for each instruction set, so they have to stand alone.
set_source_files_properties(
    src/broadphase/grid/cell_kernels.cpp src/contact/mesh/pair_walk.cpp src/ray/kernels.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
