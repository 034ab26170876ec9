add_library(kouten_viewer STATIC launch.cpp)
kouten_configure(kouten_viewer)
target_link_libraries(kouten_viewer PUBLIC kouten_samples)
