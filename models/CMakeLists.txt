kouten_add_library(models
    src/measure.cpp
    src/readers/assemblies.cpp
    src/readers/byte_stream.cpp
    src/readers/file_kinds.cpp
    src/readers/files.cpp
    src/readers/gltf/attributes.cpp
    src/readers/gltf/document.cpp
    src/readers/gltf/materials.cpp
    src/readers/gltf/meshopt.cpp
    src/readers/gltf/primitive.cpp
    src/readers/gltf/scene.cpp
    src/readers/load.cpp
    src/readers/mesh_builder.cpp
    src/readers/obj/assembly.cpp
    src/readers/obj/face_syntax.cpp
    src/readers/obj/mtl.cpp
    src/readers/obj/obj.cpp
    src/readers/obj/piece.cpp
    src/readers/obj/statements.cpp
    src/readers/obj/tinyobjloader.cpp
    src/readers/obj/vertex_syntax.cpp
    src/readers/off.cpp
    src/readers/ply/ply_model.cpp
    src/readers/ply/ply_reader.cpp
    src/readers/reading.cpp
    src/readers/skin.cpp
    src/readers/stl.cpp
    src/readers/warnings.cpp
    src/readers/words.cpp
    src/shapes.cpp
    src/texture.cpp
)
find_library(DRACO_LIBRARY draco REQUIRED)
find_library(MESHOPT_LIBRARY meshoptimizer REQUIRED)
target_link_libraries(kouten_models
    PUBLIC kouten::core
    PRIVATE fmt::fmt ${DRACO_LIBRARY} ${MESHOPT_LIBRARY})

find_path(DRACO_INCLUDE_DIR draco/compression/decode.h REQUIRED)
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)
find_path(MESHOPT_INCLUDE_DIR meshoptimizer.h REQUIRED)
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
find_path(TINYOBJLOADER_INCLUDE_DIR tiny_obj_loader.h REQUIRED)
target_include_directories(kouten_models SYSTEM PRIVATE ${DRACO_INCLUDE_DIR} ${MESHOPT_INCLUDE_DIR}
    ${FAST_FLOAT_INCLUDE_DIR} ${JSON_INCLUDE_DIR} ${TINYGLTF_INCLUDE_DIR} ${TINYOBJLOADER_INCLUDE_DIR})

# These are compiled from their headers into namespaces of our own, so that a program may link other
# versions of them, built with other options.
target_compile_definitions(kouten_models PRIVATE
    fast_float=kouten_fast_float
    nlohmann=kouten_nlohmann
    tinygltf=kouten_tinygltf TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE
    tinyobj=kouten_tinyobj TINYOBJLOADER_USE_DOUBLE)
set_source_files_properties(src/readers/gltf/document.cpp src/readers/obj/tinyobjloader.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Most of tinygltf is never run, and optimising it fully would take longer than all the rest.
set_source_files_properties(src/readers/gltf/document.cpp PROPERTIES COMPILE_OPTIONS -O1)

if(KOUTEN_WITH_ASSIMP)
    find_path(ASSIMP_INCLUDE_DIR assimp/Importer.hpp REQUIRED)
    find_library(ASSIMP_LIBRARY assimp REQUIRED)
    find_library(MINIZIP_LIBRARY minizip REQUIRED)
    find_library(PUGIXML_LIBRARY pugixml REQUIRED)
    target_sources(kouten_models PRIVATE
        src/readers/3mf/model.cpp src/readers/3mf/package.cpp
        src/readers/assimp/dae.cpp src/readers/assimp/scene.cpp)
    target_include_directories(kouten_models SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR})
    target_link_libraries(kouten_models PRIVATE ${ASSIMP_LIBRARY} ${MINIZIP_LIBRARY} ${PUGIXML_LIBRARY})
else()
    target_sources(kouten_models PRIVATE src/readers/left_out.cpp)
endif()
