kouten_add_tests(viewer SOURCES
    bounce_player_test.cpp cloud_test.cpp editing_test.cpp findings_test.cpp inspector_test.cpp
    planar_samples_test.cpp scene_file_test.cpp section_test.cpp solid_samples_test.cpp
    viewer_test.cpp
    LIBRARIES kouten_viewer)

# These press the key that starts the GPU grid.
kouten_add_tests(samples LABEL graphics
    SOURCES broadphase_sample_test.cpp sample_catalogue_test.cpp
    LIBRARIES kouten_samples kouten_stage)

kouten_add_tests(window LABEL graphics
    SOURCES desktop.cpp job_test.cpp panel_test.cpp scene_command_test.cpp screenshot_test.cpp
        script_window_test.cpp window_test.cpp
    LIBRARIES kouten_viewer)
find_file(KOUTEN_HOUSE_IFC AC14-FZK-Haus.ifc PATHS /usr/share/assimp/models/IFC)
target_compile_definitions(window_tests PRIVATE
    KOUTEN_PROGRAM="$<TARGET_FILE:kouten>" KOUTEN_HOUSE_IFC="${KOUTEN_HOUSE_IFC}")
add_dependencies(window_tests kouten)
