find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

add_library(kouten_viewer STATIC
    ball_drop.cpp
    bounce_player.cpp
    controls.cpp
    display/coloring.cpp
    display/display.cpp
    display/legend.cpp
    display/section_cap.cpp
    editable_scene.cpp
    edits.cpp
    handles.cpp
    inspector/assembly.cpp
    inspector/flaw_report.cpp
    inspector/inspector.cpp
    inspector/overlays.cpp
    inspector/pairs.cpp
    inspector/proxies.cpp
    inspector/ray_report.cpp
    item_loading.cpp
    launch.cpp
    layout.cpp
    loader.cpp
    notices.cpp
    orbit_camera.cpp
    panels/color_panel.cpp
    panels/dialogs.cpp
    panels/file_dialog.cpp
    panels/findings_panel.cpp
    panels/gui.cpp
    panels/inspector_panel.cpp
    panels/menus.cpp
    panels/object_panel.cpp
    panels/panels.cpp
    panels/parts_panel.cpp
    panels/sample_panel.cpp
    panels/section_panel.cpp
    panels/theme.cpp
    panels/timeline_panel.cpp
    panels/widgets.cpp
    picking.cpp
    pieces.cpp
    repeat_command.cpp
    sample_player.cpp
    scenery.cpp
    session.cpp
    snapshot.cpp
    timeline.cpp
    viewer.cpp
    viewer_files.cpp
    viewer_framing.cpp
    viewer_playback.cpp
    wording.cpp
)
kouten_configure(kouten_viewer)
target_link_libraries(kouten_viewer
    PUBLIC kouten_samples kouten_scene_file kouten_stage kouten_tables kouten::renderer
    PRIVATE kouten_path_file PkgConfig::imgui fmt::fmt ${CMAKE_DL_LIBS})
