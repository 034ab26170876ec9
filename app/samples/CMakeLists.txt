add_library(kouten_samples STATIC
    catalogue.cpp
    marks.cpp
)
kouten_configure(kouten_samples)
target_link_libraries(kouten_samples PUBLIC kouten_stage kouten::renderer PRIVATE fmt::fmt)
