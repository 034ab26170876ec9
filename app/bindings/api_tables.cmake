# Appends to `api_tables` a C++ function that binds all that some of Graphics3D's public headers
# declare, or only the names that match ONLY, or all but those that match EXCEPT.
function(kouten_add_api_table function)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "ONLY;EXCEPT" "HEADERS")
    set(table "")
    foreach(header IN LISTS arg_HEADERS)
        set(path ${PROJECT_SOURCE_DIR}/graphics3d/include/kouten/graphics3d/${header}.h)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
        file(READ ${path} code)
        string(REGEX REPLACE "//[^\n]*" "" code "${code}")
        string(REPLACE ";" "|" code "${code}")  # A semicolon would split CMake's lists.

        # A function's declaration starts a line, and a constant is in capitals.
        string(REGEX MATCHALL "\n[A-Za-z0-9:<>]+ [A-Za-z0-9]+\\([^()]*\\)\\||[A-Z][A-Z0-9_]+ ="
            declarations "${code}")
        foreach(declaration IN LISTS declarations)
            string(REGEX MATCH "([A-Za-z0-9_]+)(\\(| =)" name "${declaration}")
            set(name ${CMAKE_MATCH_1})
            if((arg_ONLY AND NOT name MATCHES "${arg_ONLY}") OR
               (arg_EXCEPT AND name MATCHES "${arg_EXCEPT}"))
                continue()
            endif()

            # libraries.cpp binds what takes callbacks, or a path, which is relative to the script.
            if(declaration MATCHES "=$")
                string(APPEND table "    bind.constant<int>(\"${name}\", graphics3d::${name});\n")
            elseif(NOT declaration MATCHES " path[,)]|initializer_list|Callbacks|EventHandlers ")
                # Where C++ has a variadic form, a script too may give the last array as arguments.
                set(tail One)
                if(declaration MATCHES "const std::vector" AND
                   code MATCHES " ${name}\\([^()]*\\.\\.\\.")
                    set(tail Many)
                endif()
                string(REGEX REPLACE "\n(.*) ${name}(\\(.*\\))\\|" "\\1 (*)\\2" type "${declaration}")
                string(APPEND table "    bind.function(\"${name}\", "
                    "static_cast<${type}>(graphics3d::${name}), script::Tail::${tail});\n")
            endif()
        endforeach()
    endforeach()
    set(api_tables "${api_tables}inline void ${function}(script::Binder& bind) {\n${table}}\n\n"
        PARENT_SCOPE)
endfunction()
