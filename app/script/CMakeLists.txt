add_library(kouten_script STATIC
    bind.cpp
    check/calls.cpp
    check/conversions.cpp
    check/declarations.cpp
    check/early_globals.cpp
    check/expressions.cpp
    check/names.cpp
    check/operators.cpp
    check/statements.cpp
    libraries/files.cpp
    libraries/math.cpp
    libraries/open_files.cpp
    libraries/rounding.cpp
    libraries/system.cpp
    libraries/text.cpp
    libraries/text_search.cpp
    libraries/time.cpp
    libraries/unsupported.cpp
    parse/expression_parser.cpp
    parse/lexer.cpp
    parse/loader.cpp
    parse/parser.cpp
    parse/source_text.cpp
    run/arrays.cpp
    run/callbacks.cpp
    run/expressions.cpp
    run/operations.cpp
    run/places.cpp
    run/statements.cpp
    script.cpp
    typos.cpp
    stack.cpp
    type.cpp
    value.cpp
)
kouten_configure(kouten_script)
find_package(Threads REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)
target_link_libraries(kouten_script
    PUBLIC kouten::core
    PRIVATE fmt::fmt Threads::Threads ${PCRE2_LIBRARY})
set_target_properties(kouten_script PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
