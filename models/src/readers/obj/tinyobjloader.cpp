// The library's code, in the namespace that CMakeLists.txt gives it.
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>
