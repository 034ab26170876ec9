find_package(hwy REQUIRED)

kouten_add_tests(proxies
    SOURCES
        ../collision/test_meshes.cpp
        hull_test.cpp
        oriented_box_test.cpp
        planar_test.cpp
        probe_test.cpp
        shape_test.cpp
    LIBRARIES kouten::collision hwy::hwy
)
