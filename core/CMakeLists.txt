kouten_add_library(core
    src/error.cpp
    src/files/descriptor.cpp
    src/files/file_writer.cpp
    src/files/temporary_file.cpp
    src/geometry/exact_number.cpp
    src/geometry/placement.cpp
    src/geometry/polygon/ear_clipping.cpp
    src/geometry/polygon/outline_sweep.cpp
    src/geometry/polygon/point_tree.cpp
    src/geometry/polygon/triangulation.cpp
    src/geometry/predicates.cpp
    src/image.cpp
    src/text/text_encoding.cpp
    src/text/text_number.cpp
    src/threads/parallel.cpp
)
target_link_libraries(kouten_core PUBLIC glm::glm PRIVATE fmt::fmt TBB::tbb)

find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_library(STB_LIBRARY NAMES stb REQUIRED)
target_include_directories(kouten_core SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(kouten_core PRIVATE ${STB_LIBRARY})
