kouten_add_tests(renderer LABEL graphics
    SOURCES geometry_test.cpp lighting_test.cpp marks_test.cpp surfaces_test.cpp
    LIBRARIES kouten::renderer)
