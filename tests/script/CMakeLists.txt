set(sources command_test.cpp error_test.cpp file_access_test.cpp files_test.cpp
    language_test.cpp library_test.cpp text_test.cpp)
if(NOT KOUTEN_OPENGL)
    kouten_add_tests(script SOURCES ${sources} LIBRARIES kouten_cli kouten_script)
    return()
endif()

foreach(name bounce mirror)
    add_executable(${name}_example ${PROJECT_SOURCE_DIR}/examples/${name}.cpp)
    kouten_configure(${name}_example)
    target_link_libraries(${name}_example PRIVATE kouten::graphics3d)
endforeach()

kouten_add_tests(script LABEL graphics
    SOURCES ${sources} graphics_test.cpp overload_test.cpp ../viewer/desktop.cpp
    LIBRARIES kouten_cli kouten_bindings kouten::graphics3d)
target_compile_definitions(script_tests PRIVATE
    KOUTEN_PROGRAM="$<TARGET_FILE:kouten>" KOUTEN_BOUNCE_EXAMPLE="$<TARGET_FILE:bounce_example>"
    KOUTEN_MIRROR_EXAMPLE="$<TARGET_FILE:mirror_example>")
add_dependencies(script_tests kouten bounce_example mirror_example)
