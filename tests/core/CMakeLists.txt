find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmpxx)

kouten_add_tests(core
    SOURCES exact_test.cpp image_test.cpp parallel_test.cpp placement_test.cpp
    LIBRARIES kouten::core PkgConfig::GMP
)
