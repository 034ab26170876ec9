add_library(kouten_stage STATIC bounce.cpp inside_out.cpp numbers.cpp parts.cpp pose.cpp stage.cpp)
kouten_configure(kouten_stage)
target_link_libraries(kouten_stage PUBLIC kouten::collision kouten::models)
