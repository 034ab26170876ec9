find_package(tinyobjloader REQUIRED)

kouten_add_library(models
    src/measure.cpp
    src/shapes.cpp
)
target_link_libraries(kouten_models
    PUBLIC kouten::core
    PRIVATE fmt::fmt tinyobjloader::tinyobjloader_double)
