add_library(kouten_viewer STATIC
    bounce_player.cpp
    launch.cpp
    layout.cpp
    orbit_camera.cpp
    pick.cpp
    sample_player.cpp
    scenery.cpp
    viewer.cpp
)
kouten_configure(kouten_viewer)
target_link_libraries(kouten_viewer PUBLIC kouten_samples kouten_stage kouten::renderer PRIVATE fmt::fmt)
