kouten_add_tests(viewer SOURCES
    bounce_player_test.cpp editing_test.cpp inspector_test.cpp planar_samples_test.cpp
    solid_samples_test.cpp viewer_test.cpp
    LIBRARIES kouten_viewer)

# These press the key that starts the GPU grid.
kouten_add_tests(samples LABEL graphics
    SOURCES broadphase_sample_test.cpp sample_catalogue_test.cpp
    LIBRARIES kouten_samples kouten_stage)

kouten_add_tests(window LABEL graphics
    SOURCES desktop.cpp panel_test.cpp screenshot_test.cpp script_window_test.cpp window_test.cpp
    LIBRARIES kouten_viewer)
target_compile_definitions(window_tests PRIVATE KOUTEN_PROGRAM="$<TARGET_FILE:kouten>")
add_dependencies(window_tests kouten)
