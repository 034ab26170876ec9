kouten_add_tests(models
    SOURCES
        measure_test.cpp
        mtl_test.cpp
        obj_refusal_test.cpp
        obj_spelling_test.cpp
        obj_test.cpp
        own_libraries_test.cpp
        shapes_test.cpp
        text_test.cpp
        triangulation_test.cpp
    LIBRARIES kouten::models)
target_include_directories(models_tests SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${TINYOBJLOADER_INCLUDE_DIR})
