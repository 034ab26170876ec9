find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(kouten_python NOMINSIZE NB_SUPPRESS_WARNINGS
    src/batch.cpp
    src/gil.cpp
    src/impact.cpp
    src/models.cpp
    src/module.cpp
    src/motion.cpp
    src/pairs.cpp
    src/points.cpp
    src/rays.cpp
    src/world.cpp
)
kouten_configure(kouten_python)
target_link_libraries(kouten_python PRIVATE kouten::collision kouten::models fmt::fmt)
target_compile_definitions(kouten_python PRIVATE KOUTEN_VERSION="${PROJECT_VERSION}")
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)

# The package can be imported from this folder of the build, without being installed.
set(package ${CMAKE_CURRENT_BINARY_DIR}/kouten)
set_target_properties(kouten_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/kouten kouten/*.py)
foreach(module IN LISTS modules)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/kouten/${module} ${package}/${module} SYMBOLIC)
endforeach()

if(SKBUILD)
    install(TARGETS kouten_python LIBRARY DESTINATION kouten)
endif()
