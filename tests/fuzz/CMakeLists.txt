# Declares the libFuzzer program NAME_fuzzer. KOUTEN_FUZZ has instrumented the libraries.
function(kouten_add_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES")
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    kouten_configure(${name}_fuzzer)
    target_link_libraries(${name}_fuzzer PRIVATE ${arg_LIBRARIES})
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
endfunction()

kouten_add_fuzzer(obj LIBRARIES kouten::models)
kouten_add_fuzzer(ray_file LIBRARIES kouten_tables)
