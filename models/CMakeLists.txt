find_package(tinyobjloader REQUIRED)

kouten_add_library(models
    src/face_syntax.cpp
    src/file_kinds.cpp
    src/files.cpp
    src/measure.cpp
    src/mtl.cpp
    src/obj.cpp
    src/obj_assembly.cpp
    src/obj_piece.cpp
    src/shapes.cpp
    src/statements.cpp
    src/vertex_syntax.cpp
    src/warnings.cpp
)
target_link_libraries(kouten_models
    PUBLIC kouten::core
    PRIVATE fmt::fmt tinyobjloader::tinyobjloader_double)
