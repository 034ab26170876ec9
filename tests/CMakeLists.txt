find_package(GTest REQUIRED)
include(GoogleTest)

# Declares the GoogleTest program NAME_tests. Its cases carry the CTest label given, or "unit".
function(kouten_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL" "SOURCES;LIBRARIES")
    if(NOT arg_LABEL)
        set(arg_LABEL unit)
    endif()

    add_executable(${name}_tests ${arg_SOURCES})
    kouten_configure(${name}_tests)
    target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} fmt::fmt GTest::gtest_main)
    target_compile_definitions(${name}_tests PRIVATE KOUTEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

    # Parsing GoogleTest is most of a test file's cost, so a program's files are compiled together,
    # and only lightly optimised: the libraries do the heavy work.
    set_target_properties(${name}_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
    target_compile_options(${name}_tests PRIVATE -O1)

    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES LABELS ${arg_LABEL} TIMEOUT 300)
endfunction()

add_subdirectory(core)
add_subdirectory(models)
add_subdirectory(collision)
add_subdirectory(cli)
add_subdirectory(script)
if(KOUTEN_PYTHON)
    add_subdirectory(python)
endif()
if(KOUTEN_OPENGL)
    add_subdirectory(renderer)
    add_subdirectory(gpu)
    add_subdirectory(graphics3d)
    add_subdirectory(viewer)
    add_subdirectory(docs)
endif()
