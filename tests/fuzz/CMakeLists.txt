# Declares the libFuzzer program NAME_fuzzer. Without KOUTEN_FUZZ, which instruments the libraries,
# it is only compiled, so that it keeps up with them.
function(kouten_add_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES")
    if(KOUTEN_FUZZ)
        add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
        target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name}_fuzzer OBJECT ${name}_fuzzer.cpp)
    endif()
    kouten_configure(${name}_fuzzer)
    target_link_libraries(${name}_fuzzer PRIVATE ${arg_LIBRARIES})
endfunction()

kouten_add_fuzzer(obj LIBRARIES kouten::models)
kouten_add_fuzzer(npy LIBRARIES kouten_tables)
kouten_add_fuzzer(pcd LIBRARIES kouten_tables)
kouten_add_fuzzer(ray_file LIBRARIES kouten_tables)
kouten_add_fuzzer(script LIBRARIES kouten_script)
