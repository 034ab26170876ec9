find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmpxx)
find_package(hwy REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)

kouten_add_tests(collision
    SOURCES
        collider_test.cpp
        exact_oracle.cpp
        float_mode_test.cpp
        inspection_test.cpp
        point_test.cpp
        polygon_test.cpp
        ray_columns_test.cpp
        ray_grid_test.cpp
        ray_property_test.cpp
        ray_rules_test.cpp
        ray_source_test.cpp
        refit_test.cpp
        scene_test.cpp
        solid/damage.cpp
        solid/damage_property_test.cpp
        test_meshes.cpp
    LIBRARIES kouten::collision hwy::hwy PkgConfig::GMP
)
target_compile_definitions(collision_tests PRIVATE ${KOUTEN_HIGHWAY_TARGETS})

kouten_add_tests(contact
    SOURCES
        bounds/bounds_test.cpp
        bounds/hull_test.cpp
        bounds/oriented_box_test.cpp
        bounds/planar_test.cpp
        bounds/probe_test.cpp
        bounds/shape_test.cpp
        contact/brute_force.cpp
        contact/contact_normal_test.cpp
        contact/convex_case_test.cpp
        contact/convex_mesh_test.cpp
        contact/convex_property_test.cpp
        contact/crossings_test.cpp
        contact/depth_test.cpp
        contact/dispatcher_test.cpp
        contact/mesh_property_test.cpp
        contact/mesh_relation_test.cpp
        contact/polygon_pair_test.cpp
        contact/pose_batch_test.cpp
        contact/random_shapes.cpp
        contact/sliver_test.cpp
        contact/voxel_test.cpp
        solid/solid_rule_test.cpp
        test_meshes.cpp
    LIBRARIES kouten::collision hwy::hwy
)
target_compile_definitions(contact_tests PRIVATE ${KOUTEN_HIGHWAY_TARGETS})

kouten_add_tests(motion
    SOURCES
        broadphase/box_kinds.cpp
        broadphase/pair_property_test.cpp
        broadphase/rules_test.cpp
        broadphase/threads_test.cpp
        exact_oracle.cpp
        motion/crowd_test.cpp
        motion/flight_test.cpp
        motion/pile_test.cpp
        motion/slide_test.cpp
        motion/sweep_test.cpp
        test_meshes.cpp
        world/continuous_test.cpp
        world/lifetime_test.cpp
        world/world_bvh_test.cpp
        world/world_property_test.cpp
        world/world_test.cpp
    LIBRARIES kouten::collision hwy::hwy PkgConfig::GMP
)
target_compile_definitions(motion_tests PRIVATE ${KOUTEN_HIGHWAY_TARGETS})

kouten_add_tests(impact
    SOURCES
        contact/random_shapes.cpp
        impact/assembly_test.cpp
        impact/character_test.cpp
        impact/impact_test.cpp
        impact/moving_objects_test.cpp
        test_meshes.cpp
    LIBRARIES kouten::collision hwy::hwy PkgConfig::GMP
)
target_compile_definitions(impact_tests PRIVATE ${KOUTEN_HIGHWAY_TARGETS})

# A program of its own, so that ThreadSanitizer's build needs nothing else.
kouten_add_tests(concurrency
    SOURCES concurrency_test.cpp test_meshes.cpp
    LIBRARIES kouten::collision hwy::hwy Threads::Threads
)

add_test(NAME Layers.NoIncludeRunsUpward
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_layers.py ${PROJECT_SOURCE_DIR})
add_test(NAME Layers.OnlyListedFilesNeedPorting
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_portability.py ${PROJECT_SOURCE_DIR})
set_tests_properties(Layers.NoIncludeRunsUpward Layers.OnlyListedFilesNeedPorting PROPERTIES LABELS unit)
