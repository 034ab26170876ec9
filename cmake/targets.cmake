# Gives a target the project's own compiler settings. None of them reach the target's users.
function(kouten_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)

    # Internal headers are included by their path from the root, as in "core/src/threads/parallel.h".
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})

    # Error bounds and error-free sums assume that each operation is rounded as written, and
    # results must not depend on whether the processor can fuse a multiply with an add.
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)

    # Designated initialisers leave out the fields whose defaults are wanted.
    if(PROJECT_IS_TOP_LEVEL)
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    else()
        target_compile_options(${target} PRIVATE -w)
    endif()

    # GCC 12 sees overlapping copies in "text" + std::string, where there are none.
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()

    # On Arm, GCC remarks at each pair of doubles that GCC 10 changed how they are passed.
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        target_compile_options(${target} PRIVATE $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},aarch64>:-Wno-psabi>)
    endif()
    if(KOUTEN_WARNINGS_AS_ERRORS)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
endfunction()

# Declares the library kouten::NAME, whose public headers are in the current folder's include/.
function(kouten_add_library name)
    add_library(kouten_${name} STATIC ${ARGN})
    add_library(kouten::${name} ALIAS kouten_${name})
    target_include_directories(kouten_${name} PUBLIC
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    set_target_properties(kouten_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME ${name})
    target_compile_options(kouten_${name} PRIVATE -fno-semantic-interposition)
    kouten_configure(kouten_${name})
    set_property(GLOBAL APPEND PROPERTY KOUTEN_LIBRARIES ${name})

    # Within another project, its warnings skip our headers, and only what it links is built.
    if(NOT PROJECT_IS_TOP_LEVEL)
        set_target_properties(kouten_${name} PROPERTIES
            SYSTEM ON EXCLUDE_FROM_ALL $<NOT:$<BOOL:${KOUTEN_INSTALL}>>)
    endif()
endfunction()

# Has kouten_generated write embedded/NAME.h, in the current build folder, from files of shaders/.
function(kouten_embed_shaders name)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/shaders/ OUTPUT_VARIABLE files)
    set(header ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.h)
    set(script ${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake)
    add_custom_command(
        OUTPUT ${header}
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${header} "-DFILES=${files}" -P ${script}
        DEPENDS ${files} ${script}
        COMMENT "Embedding ${name}.h"
        VERBATIM)
    add_custom_target(kouten_embedded_${name} DEPENDS ${header})
    add_dependencies(kouten_generated kouten_embedded_${name})
endfunction()
