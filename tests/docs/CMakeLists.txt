# The manual's examples are compiled and run, and its links are followed.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# A new page is found when CMake next runs. Looking at each build would keep run.sh from being silent.
file(GLOB pages ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
    ${PROJECT_SOURCE_DIR}/docs/*.md)
set(checker ${CMAKE_CURRENT_SOURCE_DIR}/check_manual.py)

add_custom_command(
    OUTPUT manual_examples.cpp
    COMMAND Python3::Interpreter ${checker} extract manual_examples.cpp ${pages}
    DEPENDS ${checker} ${pages}
    COMMENT "Extracting the manual's examples"
    VERBATIM)
add_executable(manual_examples manual_examples.cpp)
target_compile_features(manual_examples PRIVATE cxx_std_20)
target_compile_options(manual_examples PRIVATE -O0)
target_link_libraries(manual_examples PRIVATE kouten::collision kouten::gpu kouten::graphics3d kouten::renderer)
set_target_properties(manual_examples PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

foreach(page IN LISTS pages)
    cmake_path(GET page STEM name)
    add_test(NAME Manual.${name} COMMAND Python3::Interpreter ${checker} check ${page}
        ${PROJECT_SOURCE_DIR} $<TARGET_FILE:kouten> $<TARGET_FILE:manual_examples>)
    set_tests_properties(Manual.${name} PROPERTIES LABELS graphics TIMEOUT 300)
endforeach()
