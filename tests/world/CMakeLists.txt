find_package(hwy REQUIRED)

kouten_add_tests(world
    SOURCES
        ../collision/test_meshes.cpp
        continuous_test.cpp
        world_property_test.cpp
        world_test.cpp
        world_tree_test.cpp
    LIBRARIES kouten::collision hwy::hwy
)
