find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

add_library(kouten_viewer STATIC
    ball_drop.cpp
    bounce_player.cpp
    controls.cpp
    editable_scene.cpp
    inspector/inspector.cpp
    inspector/overlays.cpp
    inspector/pairs.cpp
    inspector/proxies.cpp
    inspector/ray_report.cpp
    launch.cpp
    layout.cpp
    loader.cpp
    move_handles.cpp
    notices.cpp
    orbit_camera.cpp
    panels/dialogs.cpp
    panels/gui.cpp
    panels/inspector_panel.cpp
    panels/object_panel.cpp
    panels/panels.cpp
    panels/sample_panel.cpp
    panels/theme.cpp
    panels/widgets.cpp
    repeat_command.cpp
    sample_player.cpp
    scenery.cpp
    session.cpp
    snapshot.cpp
    viewer.cpp
    wording.cpp
)
kouten_configure(kouten_viewer)
target_link_libraries(kouten_viewer
    PUBLIC kouten_samples kouten_stage kouten::renderer
    PRIVATE PkgConfig::imgui fmt::fmt ${CMAKE_DL_LIBS})
