find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmpxx)
find_package(hwy REQUIRED)

kouten_add_tests(motion
    SOURCES
        ../collision/exact_oracle.cpp
        ../collision/test_meshes.cpp
        crowd_test.cpp
        flight_test.cpp
        pile_test.cpp
        slide_test.cpp
        sweep_test.cpp
    LIBRARIES kouten::collision hwy::hwy PkgConfig::GMP
)
target_compile_definitions(motion_tests PRIVATE ${KOUTEN_HIGHWAY_TARGETS})
