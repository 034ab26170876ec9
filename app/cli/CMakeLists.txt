# Each command is commands/NAME.cpp, which defines NAMECommand(). Help lists them in this order.
set(commands view cast info nearest scan collide sweep bounce sample run)

list(TRANSFORM commands REPLACE ".+" "commands/\\0.cpp" OUTPUT_VARIABLE command_sources)
list(TRANSFORM commands REPLACE ".+" "Command \\0Command()" OUTPUT_VARIABLE declarations)
list(TRANSFORM commands APPEND "Command()" OUTPUT_VARIABLE calls)
list(JOIN calls ", " calls)
configure_file(commands.cpp.in commands.cpp @ONLY)

find_package(PkgConfig REQUIRED)
pkg_check_modules(lzf REQUIRED IMPORTED_TARGET liblzf)

# Reading ray and point files stands alone, so that its fuzzer needs nothing else.
add_library(kouten_tables STATIC
    input/binary_reader.cpp
    input/cloud_file.cpp
    input/columns.cpp
    input/input_file.cpp
    input/json_input.cpp
    input/npy_input.cpp
    input/pcd_input.cpp
    input/ply_input.cpp
    input/record.cpp
    input/table_reader.cpp
    input/text_header.cpp
    input/text_lines.cpp
    input/text_reader.cpp
    input/text_rows.cpp
)
kouten_configure(kouten_tables)
target_include_directories(kouten_tables SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR} ${JSON_INCLUDE_DIR})
target_link_libraries(kouten_tables PUBLIC kouten::models PRIVATE fmt::fmt PkgConfig::lzf)

# The viewer reads these too.
add_library(kouten_path_file STATIC input/path_file.cpp)
kouten_configure(kouten_path_file)
target_link_libraries(kouten_path_file PUBLIC kouten::collision kouten_tables PRIVATE fmt::fmt)

add_library(kouten_cli STATIC
    arguments.cpp
    collide/empty_checks.cpp
    collide/objects.cpp
    collide/pair_finding.cpp
    collide/pair_rows.cpp
    console.cpp
    drawing.cpp
    flag_values.cpp
    help.cpp
    hit_rows.cpp
    model_arguments.cpp
    output/binary_headers.cpp
    output/binary_rows.cpp
    output/output_file.cpp
    output/progress.cpp
    output/row_format.cpp
    output/row_output.cpp
    output/row_writer.cpp
    output/spelling.cpp
    program.cpp
    ray_flags.cpp
    result_flags.cpp
    scan/cloud_files.cpp
    scan/depth_files.cpp
    scan/scanner.cpp
    scene_arguments.cpp
    table_job.cpp
    view_flags.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/commands.cpp
    ${command_sources}
)
kouten_configure(kouten_cli)
target_compile_definitions(kouten_cli PRIVATE
    KOUTEN_VERSION="${PROJECT_VERSION}" KOUTEN_OPENGL=$<BOOL:${KOUTEN_OPENGL}>)
target_link_libraries(kouten_cli
    PUBLIC kouten_path_file kouten_scene_file kouten_stage kouten_tables
    PRIVATE kouten_bindings fmt::fmt TBB::tbb $<$<BOOL:${KOUTEN_OPENGL}>:kouten_viewer>)

# These are many small files over the same headers, so they build far sooner together.
set_target_properties(kouten_cli kouten_tables PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(kouten main.cpp)
kouten_configure(kouten)
target_link_libraries(kouten PRIVATE kouten_cli)
set_target_properties(kouten PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
