if(NOT KOUTEN_OPENGL)
    add_library(kouten_bindings STATIC session_without_opengl.cpp)
else()
    include(api_tables.cmake)
    kouten_add_api_table(bindGraphics HEADERS graphics)
    kouten_add_api_table(bindGraphics2d HEADERS graphics2d)
    kouten_add_api_table(bindGraphics3d HEADERS
        renderer lights models polygons transforms materials vectors coordinates view collision)
    kouten_add_api_table(bindGui HEADERS gui widgets input)
    kouten_add_api_table(bindFramework HEADERS framework)
    kouten_add_api_table(bindOldGraphics3d HEADERS old_names EXCEPT "Component|GraphicsLabel")
    kouten_add_api_table(bindOldGui HEADERS old_names ONLY "Component|newGraphicsLabel")
    kouten_add_api_table(bindOldFramework HEADERS old_names ONLY "getGraphicsLabel")
    configure_file(api_tables.h.in generated/api_tables.h @ONLY)

    add_library(kouten_bindings STATIC libraries.cpp session.cpp)
    target_include_directories(kouten_bindings SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
    target_link_libraries(kouten_bindings PRIVATE kouten::graphics3d fmt::fmt)
endif()
kouten_configure(kouten_bindings)
target_link_libraries(kouten_bindings PUBLIC kouten_script)

# These are tables, which optimising would not speed up.
target_compile_options(kouten_bindings PRIVATE $<$<CONFIG:Release>:-O1>)
