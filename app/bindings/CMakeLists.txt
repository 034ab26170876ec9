if(NOT KOUTEN_OPENGL)
    add_library(kouten_bindings STATIC session_without_opengl.cpp)
else()
    add_library(kouten_bindings STATIC
        framework.cpp
        graphics.cpp
        graphics3d.cpp
        gui.cpp
        old_names.cpp
        session.cpp
    )
    target_link_libraries(kouten_bindings PRIVATE kouten::graphics3d fmt::fmt)
endif()
kouten_configure(kouten_bindings)
target_link_libraries(kouten_bindings PUBLIC kouten_script)

# The files share their templates, and are tables that optimising would not speed up.
set_target_properties(kouten_bindings PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(kouten_bindings PRIVATE $<$<CONFIG:Release>:-O1>)
