find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmpxx)
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

kouten_add_tests(collision
    SOURCES
        bounds_test.cpp
        collider_test.cpp
        exact_oracle.cpp
        point_test.cpp
        polygon_test.cpp
        ray_grid_test.cpp
        ray_property_test.cpp
        ray_rules_test.cpp
        scene_test.cpp
        test_meshes.cpp
    LIBRARIES kouten::collision hwy::hwy PkgConfig::GMP
)
target_compile_definitions(collision_tests PRIVATE ${KOUTEN_HIGHWAY_TARGETS})

# A program of its own, so that ThreadSanitizer's build needs nothing else.
kouten_add_tests(concurrency
    SOURCES concurrency_test.cpp test_meshes.cpp
    LIBRARIES kouten::collision hwy::hwy Threads::Threads
)
