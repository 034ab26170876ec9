cmake_minimum_required(VERSION 3.25)
project(kouten
    VERSION 0.1.0
    DESCRIPTION "Exact ray casting and collision detection, with a viewer"
    LANGUAGES C CXX)

option(KOUTEN_OPENGL "Build the renderer, the GPU grid, Graphics3D and the commands that draw" ON)
option(KOUTEN_COMMAND "Build the kouten command" ${PROJECT_IS_TOP_LEVEL})
option(KOUTEN_WITH_ASSIMP "Read DAE, 3MF and FBX, with assimp, pugixml and minizip" ${PROJECT_IS_TOP_LEVEL})
option(KOUTEN_INSTALL "Add the rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(KOUTEN_PYTHON "Build the Python package; needs nanobind" OFF)
option(KOUTEN_TESTS "Build the tests" OFF)
option(KOUTEN_BENCH "Build kouten-bench, if its peers are installed" ${PROJECT_IS_TOP_LEVEL})
option(KOUTEN_FUZZ "Build the libFuzzer targets, and all else under ASan and UBSan; needs clang" OFF)
option(KOUTEN_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if((KOUTEN_TESTS OR KOUTEN_FUZZ) AND NOT KOUTEN_COMMAND)
    message(FATAL_ERROR "The tests and the fuzzers need KOUTEN_COMMAND")
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
endif()

set(CMAKE_CXX_EXTENSIONS OFF)

# Parsing the same headers again and again would be half of a first build, so files are compiled in
# groups. -DCMAKE_UNITY_BUILD=OFF gives quicker rebuilds, and editors an entry for each file.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 20)
endif()

include(GNUInstallDirs)
include(cmake/targets.cmake)

if(KOUTEN_FUZZ)
    add_compile_options(-g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)

add_subdirectory(core)
add_subdirectory(models)
add_subdirectory(collision)
if(KOUTEN_OPENGL)
    add_subdirectory(renderer)
    add_subdirectory(gpu)
    add_subdirectory(graphics3d)
endif()
if(KOUTEN_COMMAND)
    add_subdirectory(app)
endif()
if(KOUTEN_PYTHON)
    add_subdirectory(python)
endif()
if(KOUTEN_BENCH)
    add_subdirectory(bench)
endif()

# What run.sh builds.
if(KOUTEN_COMMAND)
    add_custom_target(kouten_programs)
    add_dependencies(kouten_programs kouten)
    if(TARGET kouten-bench)
        add_dependencies(kouten_programs kouten-bench)
    endif()
endif()

if(KOUTEN_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(KOUTEN_TESTS OR KOUTEN_FUZZ)
    add_subdirectory(tests/fuzz)
endif()

if(KOUTEN_INSTALL)
    include(cmake/install.cmake)
endif()
