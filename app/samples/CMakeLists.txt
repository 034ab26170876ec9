add_library(kouten_samples STATIC
    bounce.cpp
    broadphase.cpp
    catalogue.cpp
    disks.cpp
    filtering.cpp
    kit/board.cpp
    kit/props.cpp
    kit/stopwatch.cpp
    marks.cpp
    probes.cpp
    proxies.cpp
    rectangles.cpp
    tunnelling.cpp
    walking.cpp
)
kouten_configure(kouten_samples)
target_link_libraries(kouten_samples PUBLIC kouten::collision kouten::renderer PRIVATE kouten::gpu kouten_stage fmt::fmt)
