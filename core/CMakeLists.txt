kouten_add_library(core
    src/error.cpp
    src/exact_number.cpp
    src/files/descriptor.cpp
    src/files/file_writer.cpp
    src/files/temporary_file.cpp
    src/image.cpp
    src/parallel.cpp
    src/placement.cpp
    src/polygon/ear_clipping.cpp
    src/polygon/outline_sweep.cpp
    src/polygon/point_tree.cpp
    src/polygon/triangulation.cpp
    src/predicates.cpp
    src/text_encoding.cpp
    src/text_number.cpp
)
target_link_libraries(kouten_core PUBLIC glm::glm PRIVATE fmt::fmt TBB::tbb)

find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_library(STB_LIBRARY NAMES stb REQUIRED)
target_include_directories(kouten_core SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(kouten_core PRIVATE ${STB_LIBRARY})
