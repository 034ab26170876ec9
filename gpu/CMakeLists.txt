kouten_embed_shaders(grid_shaders grid.glsl grid_insert.comp grid_search.comp)

kouten_add_library(gpu
    src/float_boxes.cpp
    src/gpu_grid.cpp
    src/gpu_search.cpp
    src/grid_kernels.cpp
)
add_dependencies(kouten_gpu kouten_generated)

# The renderer brings the offscreen context, and the code of the OpenGL loader.
target_link_libraries(kouten_gpu PUBLIC kouten::collision PRIVATE kouten::renderer fmt::fmt)
target_include_directories(kouten_gpu SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded
    $<TARGET_PROPERTY:kouten_glad,INTERFACE_INCLUDE_DIRECTORIES>)
