# Each command is commands/NAME.cpp, which defines NAMECommand(). Help lists them in this order.
set(commands view cast info nearest scan collide sweep bounce sample run)

list(TRANSFORM commands REPLACE ".+" "commands/\\0.cpp" OUTPUT_VARIABLE command_sources)
list(TRANSFORM commands REPLACE ".+" "Command \\0Command()" OUTPUT_VARIABLE declarations)
list(TRANSFORM commands APPEND "Command()" OUTPUT_VARIABLE calls)
list(JOIN calls ", " calls)
configure_file(commands.cpp.in commands.cpp @ONLY)

# Reading ray and point files stands alone, so that its fuzzer needs nothing else.
add_library(kouten_tables STATIC
    input/cell_number.cpp
    input/line_decoder.cpp
    input/preamble.cpp
    input/record.cpp
    input/row_parser.cpp
    input/table_layout.cpp
    input/table_reader.cpp
)
kouten_configure(kouten_tables)
target_link_libraries(kouten_tables PUBLIC kouten::core PRIVATE fmt::fmt)

find_package(CLI11 REQUIRED)

add_library(kouten_cli STATIC
    arguments.cpp
    collide/empty_checks.cpp
    collide/pair_rows.cpp
    collide/pair_search.cpp
    console.cpp
    drawing.cpp
    flag_values.cpp
    help.cpp
    hit_rows.cpp
    input/input_file.cpp
    model_arguments.cpp
    output/output_file.cpp
    output/progress.cpp
    output/row_format.cpp
    output/row_writer.cpp
    output/spelling.cpp
    program.cpp
    ray_flags.cpp
    result_flags.cpp
    scan/cloud_files.cpp
    scan/depth_files.cpp
    scan/scanner.cpp
    table_job.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/commands.cpp
    ${command_sources}
)
kouten_configure(kouten_cli)
target_compile_definitions(kouten_cli PRIVATE
    KOUTEN_VERSION="${PROJECT_VERSION}" KOUTEN_OPENGL=$<BOOL:${KOUTEN_OPENGL}>)
target_link_libraries(kouten_cli
    PUBLIC kouten_stage kouten_tables
    PRIVATE kouten_bindings CLI11::CLI11 fmt::fmt TBB::tbb $<$<BOOL:${KOUTEN_OPENGL}>:kouten_viewer>)

# These are many small files over the same headers, so they build far sooner together.
set_target_properties(kouten_cli kouten_tables PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# Fully optimising CLI11 takes long, and gains nothing.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

add_executable(kouten main.cpp)
kouten_configure(kouten)
target_link_libraries(kouten PRIVATE kouten_cli)
set_target_properties(kouten PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
