kouten_add_tests(renderer LABEL graphics
    SOURCES cards_test.cpp frames_test.cpp geometry_test.cpp keys_test.cpp lighting_test.cpp
        marks_test.cpp points_test.cpp sections_test.cpp surfaces_test.cpp
    LIBRARIES kouten::renderer ${CMAKE_DL_LIBS})
