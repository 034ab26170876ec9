kouten_add_library(graphics3d
    src/affine.cpp
    src/call.cpp
    src/context.cpp
    src/coordinate_tree.cpp
    src/face.cpp
    src/model_geometry.cpp
    src/model_object.cpp
    src/object_table.cpp
)
target_link_libraries(kouten_graphics3d
    PUBLIC kouten::core
    PRIVATE kouten::collision kouten::models kouten::renderer fmt::fmt)
