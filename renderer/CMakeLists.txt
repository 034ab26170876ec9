find_package(Fontconfig REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_path(EGL_INCLUDE_DIR EGL/egl.h REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/glad.cmake)

set(shader_files
    backdrop.frag backdrop.vert
    card.frag card.vert
    depth.frag
    mark.frag mark.vert
    mesh.frag mesh.vert
    point.frag point.vert
    shadow.glsl
    wireframe.geom
)

# Makes the generated headers alone, which is all that a linter needs.
add_custom_target(kouten_generated)
add_dependencies(kouten_generated kouten_glad)
kouten_embed_shaders(shaders ${shader_files})

kouten_add_library(renderer
    src/backdrop_pass.cpp
    src/canvas.cpp
    src/card_pass.cpp
    src/coarse_mesh.cpp
    src/context.cpp
    src/font.cpp
    src/font_search.cpp
    src/gl.cpp
    src/glyph_atlas.cpp
    src/gpu_cache.cpp
    src/image_screen.cpp
    src/keys.cpp
    src/mark_pass.cpp
    src/mesh_pass.cpp
    src/mesh_pool.cpp
    src/mesh_programs.cpp
    src/mesh_queue.cpp
    src/offscreen_context.cpp
    src/packed_mesh.cpp
    src/point_pass.cpp
    src/render_target.cpp
    src/renderer.cpp
    src/shadow_map.cpp
    src/view.cpp
    src/window.cpp
)
add_dependencies(kouten_renderer kouten_generated)
find_library(STB_LIBRARY NAMES stb REQUIRED)
target_include_directories(kouten_renderer SYSTEM PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR}/embedded ${EGL_INCLUDE_DIR} ${STB_INCLUDE_DIR})

# Neither libGL nor libEGL is linked: they are opened when something is first drawn.
target_link_libraries(kouten_renderer
    PUBLIC kouten::models
    PRIVATE $<BUILD_INTERFACE:kouten_glad> glfw fmt::fmt Fontconfig::Fontconfig
        ${STB_LIBRARY} ${CMAKE_DL_LIBS})
