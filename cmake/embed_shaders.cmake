# Writes a header that holds the text of GLSL files; mesh.vert becomes kouten::shaders::kMeshVert.
#
#     cmake -DOUTPUT=shaders.h "-DFILES=mesh.vert;mesh.frag" -P embed_shaders.cmake

set(header "#pragma once\n\n#include <string_view>\n\nnamespace kouten::shaders {\n\n")
foreach(file IN LISTS FILES)
    cmake_path(GET file FILENAME file_name)
    string(REGEX MATCHALL "[a-z0-9]+" words ${file_name})
    set(constant k)
    foreach(word IN LISTS words)
        string(SUBSTRING ${word} 0 1 initial)
        string(SUBSTRING ${word} 1 -1 rest)
        string(TOUPPER ${initial} initial)
        string(APPEND constant ${initial}${rest})
    endforeach()

    # The #line makes a driver's messages count from the top of the file.
    file(READ ${file} text)
    string(APPEND header
        "inline constexpr std::string_view ${constant} = R\"glsl(#line 1\n${text})glsl\";\n\n")
endforeach()
file(WRITE ${OUTPUT} "${header}}  // namespace kouten::shaders\n")
