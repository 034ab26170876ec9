kouten_add_tests(models
    SOURCES
        measure_test.cpp
        mtl_test.cpp
        obj_refusal_test.cpp
        obj_spelling_test.cpp
        obj_test.cpp
        shapes_test.cpp
        text_test.cpp
        triangulation_test.cpp
    LIBRARIES kouten::models)
