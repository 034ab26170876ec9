kouten_add_tests(convex
    SOURCES
        brute_force.cpp
        convex_case_test.cpp
        convex_property_test.cpp
        random_shapes.cpp
    LIBRARIES kouten::collision)
