# Declares kouten_glad: an OpenGL core loader, generated offline when the project is built. It
# loads what a context has, up to 4.3.
# Its functions are members of a struct (--mx), so each context has its own and none is global.
find_program(GLAD_COMMAND glad HINTS /usr/bin REQUIRED)

set(glad_folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
    COMMAND ${GLAD_COMMAND} --quiet --reproducible --api gl:core=4.3 --extensions=
        --out-path ${glad_folder} c --mx
    COMMENT "Generating the OpenGL loader"
    VERBATIM)

add_library(kouten_glad OBJECT EXCLUDE_FROM_ALL ${glad_folder}/src/gl.c)
target_include_directories(kouten_glad SYSTEM PUBLIC $<BUILD_INTERFACE:${glad_folder}/include>)
set_target_properties(kouten_glad PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF)
