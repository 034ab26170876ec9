set(sources command_test.cpp error_test.cpp files_test.cpp language_test.cpp library_test.cpp)
if(NOT KOUTEN_OPENGL)
    kouten_add_tests(script SOURCES ${sources} LIBRARIES kouten_cli kouten_script)
    return()
endif()

add_executable(bounce_example ${PROJECT_SOURCE_DIR}/examples/bounce.cpp)
kouten_configure(bounce_example)
target_link_libraries(bounce_example PRIVATE kouten::graphics3d)

kouten_add_tests(script LABEL graphics
    SOURCES ${sources} graphics_test.cpp overload_test.cpp ../viewer/desktop.cpp
    LIBRARIES kouten_cli kouten_bindings kouten::graphics3d)
target_compile_definitions(script_tests PRIVATE
    KOUTEN_PROGRAM="$<TARGET_FILE:kouten>" KOUTEN_BOUNCE_EXAMPLE="$<TARGET_FILE:bounce_example>")
add_dependencies(script_tests kouten bounce_example)
