add_library(kouten_stage STATIC bounce.cpp inside_out.cpp numbers.cpp parts.cpp pose.cpp stage.cpp)
kouten_configure(kouten_stage)
target_link_libraries(kouten_stage PUBLIC kouten::collision kouten::models)

# The scene file stands alone, as only it needs JSON.
find_package(nlohmann_json REQUIRED)
add_library(kouten_scene_file STATIC scene_reader.cpp scene_writer.cpp)
kouten_configure(kouten_scene_file)
target_link_libraries(kouten_scene_file
    PUBLIC kouten_stage
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
