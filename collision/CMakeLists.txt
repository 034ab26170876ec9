find_package(hwy REQUIRED)

kouten_add_library(collision
    src/base/large_array.cpp
    src/broadphase/broad_phase.cpp
    src/broadphase/dynamic_tree.cpp
    src/broadphase/grid/cell_kernels.cpp
    src/broadphase/grid/counting_sort.cpp
    src/broadphase/grid/grid.cpp
    src/broadphase/grid/swept_cells.cpp
    src/broadphase/grid/uniform_grid.cpp
    src/broadphase/grid_search.cpp
    src/broadphase/pair_list.cpp
    src/broadphase/sorted_axis.cpp
    src/broadphase/sweep_and_prune.cpp
    src/broadphase/tree_search.cpp
    src/bvh/binary_bvh.cpp
    src/bvh/build.cpp
    src/bvh/dynamic_bvh.cpp
    src/bvh/oriented_boxes.cpp
    src/bvh/packing.cpp
    src/bvh/refit.cpp
    src/bvh/spatial_split.cpp
    src/bvh/split.cpp
    src/bvh/dynamic_bvh_insertion.cpp
    src/dynamics/ball.cpp
    src/dynamics/ball_rules.cpp
    src/dynamics/character.cpp
    src/dynamics/crowd/ball_stepper.cpp
    src/dynamics/crowd/contact_solver.cpp
    src/dynamics/crowd/event_loop.cpp
    src/dynamics/crowd/islands.cpp
    src/dynamics/crowd/neighbour_list.cpp
    src/dynamics/crowd/pile.cpp
    src/dynamics/crowd/pile_contacts.cpp
    src/dynamics/crowd/warm_start.cpp
    src/dynamics/falling_point.cpp
    src/dynamics/segment_planner.cpp
    src/fitting/fitting.cpp
    src/fitting/hull.cpp
    src/fitting/hull_surface.cpp
    src/fitting/oriented_box.cpp
    src/fitting/quickhull.cpp
    src/fitting/tightest_frame.cpp
    src/query/impact/advancement.cpp
    src/query/impact/box_hierarchy.cpp
    src/query/impact/pair_impact.cpp
    src/query/impact/shape_sweep.cpp
    src/query/impact/swept_traversal.cpp
    src/query/impact/time_of_impact.cpp
    src/query/pair/contact_collector.cpp
    src/query/pair/mesh/contact_normals.cpp
    src/query/pair/mesh/containment.cpp
    src/query/pair/mesh/convex_mesh.cpp
    src/query/pair/mesh/convex_traversal.cpp
    src/query/pair/mesh/crossings.cpp
    src/query/pair/mesh/fans.cpp
    src/query/pair/mesh/hidden_overlap.cpp
    src/query/pair/mesh/mesh_pair.cpp
    src/query/pair/mesh/pair_frame.cpp
    src/query/pair/mesh/pair_projection.cpp
    src/query/pair/mesh/pair_traversal.cpp
    src/query/pair/mesh/placed_mesh.cpp
    src/query/pair/mesh/self_intersections.cpp
    src/query/pair/mesh/triangle_crossing.cpp
    src/query/pair/penetration/candidate_directions.cpp
    src/query/pair/penetration/convex_depth.cpp
    src/query/pair/penetration/mesh_depth.cpp
    src/query/pair/penetration/mesh_pair_space.cpp
    src/query/pair/penetration/minimum_translation.cpp
    src/query/pair/polygon_pair.cpp
    src/query/pair/relate.cpp
    src/query/pair/relate_batch.cpp
    src/query/point/kernels.cpp
    src/query/point/point_queries.cpp
    src/query/ray/crossing.cpp
    src/query/ray/filter_ray.cpp
    src/query/ray/hit_writers.cpp
    src/query/ray/inspection.cpp
    src/query/ray/kernels.cpp
    src/query/ray/packet_kernels.cpp
    src/query/ray/polygon.cpp
    src/query/ray/probe.cpp
    src/query/ray/query_kinds.cpp
    src/query/ray/ray_check.cpp
    src/query/ray/ray_columns.cpp
    src/query/ray/ray_grid.cpp
    src/query/ray/ray_queries.cpp
    src/query/ray/collectors.cpp
    src/query/ray/shape_ray.cpp
    src/query/solid/duplicate_faces.cpp
    src/query/solid/enclosure.cpp
    src/query/solid/holes.cpp
    src/query/solid/nesting.cpp
    src/query/solid/seams.cpp
    src/query/solid/sewing.cpp
    src/query/solid/shell_crossings.cpp
    src/query/solid/shells.cpp
    src/query/solid/solid.cpp
    src/query/solid/surface_flaws.cpp
    src/query/solid/topology.cpp
    src/query/solid/volume.cpp
    src/query/solid/zipper.cpp
    src/query/sweep/obstacle.cpp
    src/query/sweep/obstacle_set.cpp
    src/query/sweep/sphere_contacts.cpp
    src/query/sweep/sweep.cpp
    src/query/sweep/swept_capsule.cpp
    src/scene/collider.cpp
    src/scene/move_log.cpp
    src/scene/scene.cpp
    src/scene/scene_data.cpp
    src/scene/target.cpp
    src/shapes/convex/clipping.cpp
    src/shapes/convex/closed_forms.cpp
    src/shapes/convex/contacts.cpp
    src/shapes/convex/convex_pair.cpp
    src/shapes/convex/core.cpp
    src/shapes/convex/epa.cpp
    src/shapes/convex/gjk.cpp
    src/shapes/convex/nearest.cpp
    src/shapes/convex/separating_axes.cpp
    src/shapes/convex/separation.cpp
    src/shapes/convex/simplex.cpp
    src/shapes/convex/supporting_face.cpp
    src/shapes/hull_data.cpp
    src/shapes/manifold.cpp
    src/shapes/morton_order.cpp
    src/shapes/overlaps.cpp
    src/shapes/planar/planar_outline.cpp
    src/shapes/planar/separating_axes.cpp
    src/shapes/plane_solver.cpp
    src/shapes/rigid_motion.cpp
    src/shapes/shape.cpp
    src/shapes/shape_center.cpp
    src/shapes/shape_check.cpp
    src/shapes/shape_mesh.cpp
    src/shapes/spread.cpp
    src/shapes/tolerance.cpp
    src/shapes/triangle_distance.cpp
    src/world/clashes.cpp
    src/world/colliding_objects.cpp
    src/world/detection.cpp
    src/world/swept_collisions.cpp
    src/world/world.cpp
)
target_link_libraries(kouten_collision PUBLIC kouten::core PRIVATE fmt::fmt hwy::hwy)

# Highway includes these files again for each instruction set, so they have to stand alone.
set(narrow_kernels
    src/broadphase/grid/cell_kernels.cpp
    src/query/pair/mesh/pair_traversal.cpp
    src/query/point/kernels.cpp
    src/query/ray/kernels.cpp
)
set(wide_kernels src/query/ray/packet_kernels.cpp)
set_source_files_properties(${narrow_kernels} ${wide_kernels}
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The narrow kernels have at most eight lanes, so AVX-512 processors run their AVX2 version. Vectors
# of no fixed size cannot be members of structs, so Arm processors run the NEON one. The bits below
# NEON's are those of every x86 and SVE target, also of the ones that a later Highway adds.
set(KOUTEN_HIGHWAY_TARGETS "HWY_DISABLED_TARGETS=((HWY_NEON-1)&~(HWY_AVX3|HWY_AVX2|HWY_SSE4))"
    CACHE INTERNAL "")
set_source_files_properties(${wide_kernels} PROPERTIES COMPILE_DEFINITIONS ${KOUTEN_HIGHWAY_TARGETS})
set_source_files_properties(${narrow_kernels}
    PROPERTIES COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=((HWY_NEON-1)&~(HWY_AVX2|HWY_SSE4))")

# Highway compiles for NEON with the crypto extension, and GCC cannot inline that into constructors
# that lack it. The kernels use none of its instructions, so they still run on every arm64 processor.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set_source_files_properties(${narrow_kernels} ${wide_kernels}
        PROPERTIES COMPILE_OPTIONS -march=armv8-a+crypto)
endif()
