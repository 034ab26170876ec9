# What `cmake --install` and CPack give: the command, the libraries with their headers, the package
# that find_package(kouten) reads, and the manual with its examples.
include(CMakePackageConfigHelpers)

get_property(libraries GLOBAL PROPERTY KOUTEN_LIBRARIES)
list(TRANSFORM libraries PREPEND kouten_ OUTPUT_VARIABLE library_targets)
list(TRANSFORM libraries APPEND /include/ OUTPUT_VARIABLE header_folders)
install(TARGETS ${library_targets} EXPORT kouten INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${header_folders} TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kouten)
install(EXPORT kouten NAMESPACE kouten:: FILE kouten-targets.cmake DESTINATION ${package_folder})
configure_package_config_file(cmake/kouten-config.cmake.in kouten-config.cmake
    INSTALL_DESTINATION ${package_folder})

# A release keeps all that earlier ones offered, so any later version will do.
write_basic_package_version_file(kouten-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(
    FILES ${PROJECT_BINARY_DIR}/kouten-config.cmake ${PROJECT_BINARY_DIR}/kouten-config-version.cmake
    DESTINATION ${package_folder})

if(KOUTEN_COMMAND)
    install(TARGETS kouten)

    # Laid out as in the checkout, so that the manual's commands work from this folder.
    install(FILES README.md CHANGELOG.md packages.txt TYPE DOC)
    install(DIRECTORY docs TYPE DOC)
    install(DIRECTORY examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)
    install(DIRECTORY models/assets DESTINATION ${CMAKE_INSTALL_DOCDIR}/models)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/debian_package.cmake)
endif()
