find_package(embree QUIET)
find_package(fcl QUIET)
find_package(Bullet MODULE QUIET)
find_package(tinyobjloader QUIET)
find_file(KOUTEN_BUNNY bunny.obj PATHS /usr/share/glmark2/models)
find_file(KOUTEN_HOUSE_IFC AC14-FZK-Haus.ifc PATHS /usr/share/assimp/models/IFC)
find_program(KOUTEN_ASSIMP_PROGRAM assimp)
find_library(ASSIMP_LIBRARY assimp)
if(NOT (embree_FOUND AND fcl_FOUND AND BULLET_FOUND AND tinyobjloader_FOUND AND
        KOUTEN_BUNNY AND KOUTEN_HOUSE_IFC AND KOUTEN_ASSIMP_PROGRAM AND ASSIMP_LIBRARY))
    message(STATUS "kouten-bench is left out: install the bench group of packages.txt")
    return()
endif()

set(house ${CMAKE_CURRENT_BINARY_DIR}/house.obj)
add_custom_command(OUTPUT ${house}
    COMMAND ${KOUTEN_ASSIMP_PROGRAM} export ${KOUTEN_HOUSE_IFC} ${house} -tri -ptv > house.log
    COMMENT "Converting the benchmark's house to OBJ"
)

add_executable(kouten-bench
    benchmark.cpp
    box_scene.cpp
    bullet_tracker.cpp
    embree_scene.cpp
    fcl_pair.cpp
    fcl_tracker.cpp
    impact_case.cpp
    leak_count.cpp
    load_suite.cpp
    main.cpp
    object_suite.cpp
    pair_suite.cpp
    point_suite.cpp
    ray_contests.cpp
    ray_suite.cpp
    scene_suite.cpp
    settle.cpp
    solid_suite.cpp
    sweep_case.cpp
    workloads.cpp
    world_suite.cpp
)
add_custom_target(kouten_bench_house DEPENDS ${house})
add_dependencies(kouten-bench kouten_bench_house)
kouten_configure(kouten-bench)
set_target_properties(kouten-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(kouten-bench PRIVATE
    KOUTEN_BUNNY="${KOUTEN_BUNNY}" KOUTEN_HOUSE="${house}"
    KOUTEN_EMBREE_MAJOR=${embree_VERSION_MAJOR})
target_include_directories(kouten-bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(kouten-bench PRIVATE kouten::collision kouten::models
    embree fcl ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY}
    ${ASSIMP_LIBRARY} fmt::fmt tinyobjloader::tinyobjloader_double)

if(KOUTEN_OPENGL)
    target_sources(kouten-bench PRIVATE frame_suite.cpp)
    target_compile_definitions(kouten-bench PRIVATE KOUTEN_BENCH_OPENGL)
    target_link_libraries(kouten-bench PRIVATE kouten::gpu kouten_viewer)
endif()
