kouten_add_library(models
    src/measure.cpp
    src/readers/byte_stream.cpp
    src/readers/file_kinds.cpp
    src/readers/files.cpp
    src/readers/obj/assembly.cpp
    src/readers/obj/face_syntax.cpp
    src/readers/obj/mtl.cpp
    src/readers/obj/obj.cpp
    src/readers/obj/piece.cpp
    src/readers/obj/statements.cpp
    src/readers/obj/tinyobjloader.cpp
    src/readers/obj/vertex_syntax.cpp
    src/readers/ply/ply_reader.cpp
    src/readers/warnings.cpp
    src/readers/words.cpp
    src/shapes.cpp
)
target_link_libraries(kouten_models PUBLIC kouten::core PRIVATE fmt::fmt)

# These are compiled from their headers into namespaces of our own, so that a program may link other
# versions of them, built with other options.
find_path(TINYOBJLOADER_INCLUDE_DIR tiny_obj_loader.h REQUIRED)
target_include_directories(kouten_models SYSTEM PRIVATE
    ${FAST_FLOAT_INCLUDE_DIR} ${TINYOBJLOADER_INCLUDE_DIR})
target_compile_definitions(kouten_models PRIVATE
    fast_float=kouten_fast_float
    tinyobj=kouten_tinyobj TINYOBJLOADER_USE_DOUBLE)
set_source_files_properties(src/readers/obj/tinyobjloader.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
