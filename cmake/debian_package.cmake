# The .deb that `cpack` makes.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_PACKAGE_CONTACT "The Kouten project" CACHE STRING "The maintainer of the package")
set(CPACK_PACKAGE_DESCRIPTION "\
Loads 3D models, fires rays at them, tells how they collide, and bounces balls
on them. This package has the command, and the C++ libraries with their headers.")

# The shared libraries that the command links are found by dpkg-shlibdeps. It cannot see what the
# CMake package looks for, nor what is opened only when something is drawn.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(depends libdraco-dev libfmt-dev libglm-dev libhwy-dev libmeshoptimizer-dev libstb-dev libtbb-dev
    libuchardet-dev)
if(KOUTEN_WITH_ASSIMP)
    list(APPEND depends libassimp-dev libminizip-dev libpugixml-dev)
endif()
if(KOUTEN_OPENGL)
    list(APPEND depends libfontconfig-dev libglfw3-dev libegl1 libgl1)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-vlgothic, libgl1-mesa-dri")
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

include(CPack)
