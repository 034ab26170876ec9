# The samples' states and steps. They are drawn by the viewer, so these need no OpenGL.
add_library(kouten_samples STATIC bounce.cpp)
kouten_configure(kouten_samples)
target_link_libraries(kouten_samples PUBLIC kouten_stage)
