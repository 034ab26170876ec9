kouten_add_library(core
    src/error.cpp
    src/exact_number.cpp
    src/parallel.cpp
    src/placement.cpp
    src/predicates.cpp
)
target_link_libraries(kouten_core PUBLIC glm::glm PRIVATE fmt::fmt TBB::tbb)
