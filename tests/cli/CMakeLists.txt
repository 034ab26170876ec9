find_package(nlohmann_json REQUIRED)

kouten_add_tests(cli
    SOURCES
        argument_test.cpp
        assembly_test.cpp
        binary_file_test.cpp
        collide_test.cpp
        command_test.cpp
        motion_test.cpp
        output_file_test.cpp
        process_test.cpp
        row_format_test.cpp
        scan_test.cpp
        table_test.cpp
    LIBRARIES kouten_cli nlohmann_json::nlohmann_json
)
add_dependencies(cli_tests kouten)
target_compile_definitions(cli_tests PRIVATE
    KOUTEN_PROGRAM="$<TARGET_FILE:kouten>" KOUTEN_OPENGL=$<BOOL:${KOUTEN_OPENGL}>)
