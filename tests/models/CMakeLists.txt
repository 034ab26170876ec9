kouten_add_tests(models
    SOURCES
        gltf_test.cpp
        measure_test.cpp
        mtl_test.cpp
        obj_refusal_test.cpp
        obj_spelling_test.cpp
        obj_test.cpp
        own_libraries_test.cpp
        scene_formats_test.cpp
        shapes_test.cpp
        stl_ply_test.cpp
        text_test.cpp
        triangulation_test.cpp
    LIBRARIES kouten::models)
target_include_directories(models_tests SYSTEM PRIVATE
    ${DRACO_INCLUDE_DIR} ${JSON_INCLUDE_DIR} ${MESHOPT_INCLUDE_DIR} ${STB_INCLUDE_DIR}
    ${TINYOBJLOADER_INCLUDE_DIR})
target_compile_definitions(models_tests PRIVATE $<$<BOOL:${KOUTEN_WITH_ASSIMP}>:KOUTEN_WITH_ASSIMP>)

# Whatever the libraries export under these names, a program's own copies would replace.
add_test(NAME models.libraries_are_private COMMAND ${CMAKE_NM} --demangle --extern-only
    $<TARGET_FILE:kouten_core> $<TARGET_FILE:kouten_models>)
set_tests_properties(models.libraries_are_private PROPERTIES LABELS unit
    FAIL_REGULAR_EXPRESSION "[^_](fast_float::|nlohmann::|stbi_|tinygltf::|tinyobj::)")
