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
    src/platform/system.cpp
    src/text/text_display.cpp
    src/text/text_encoding.cpp
    src/text/text_number.cpp
    src/threads/parallel.cpp
)
target_link_libraries(kouten_core PUBLIC glm::glm PRIVATE fmt::fmt TBB::tbb)

find_path(UCHARDET_INCLUDE_DIR uchardet.h PATH_SUFFIXES uchardet REQUIRED)
find_library(UCHARDET_LIBRARY uchardet REQUIRED)
target_link_libraries(kouten_core PRIVATE ${UCHARDET_LIBRARY})

# fast_float and stb are compiled from their headers, the one into a namespace of our own and the
# other with internal linkage, so that a program may link other versions of them.
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(kouten_core SYSTEM PRIVATE
    ${FAST_FLOAT_INCLUDE_DIR} ${STB_INCLUDE_DIR} ${UCHARDET_INCLUDE_DIR})
target_compile_definitions(kouten_core PRIVATE fast_float=kouten_fast_float)

# stb's JPEG writer shifts bits out of signed numbers on purpose.
set_source_files_properties(src/image.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-sanitize=shift)
