find_package(hwy REQUIRED)

kouten_add_tests(pairs
    SOURCES
        ../collision/test_meshes.cpp
        contact_normal_test.cpp
        convex_mesh_test.cpp
        crossings_test.cpp
        dispatcher_test.cpp
        mesh_property_test.cpp
        mesh_relation_test.cpp
        polygon_pair_test.cpp
        voxel_test.cpp
    LIBRARIES kouten::collision hwy::hwy
)
target_compile_definitions(pairs_tests PRIVATE ${KOUTEN_HIGHWAY_TARGETS})
