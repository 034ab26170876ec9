find_package(hwy REQUIRED)

kouten_add_tests(broadphase
    SOURCES box_kinds.cpp pair_property_test.cpp rules_test.cpp ../collision/test_meshes.cpp
    LIBRARIES kouten::collision hwy::hwy
)
target_compile_definitions(broadphase_tests PRIVATE ${KOUTEN_HIGHWAY_TARGETS})
