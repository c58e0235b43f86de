# What `cmake --install` puts where, in two components: runtime and dev. The folders of share/pixkiln are declared by
# the layers that read them. The programs find those from their own place, so bin/ and share/ have fixed names.

include(CMakePackageConfigHelpers)

set(docs share/doc/pixkiln)
set(config ${CMAKE_INSTALL_LIBDIR}/cmake/Pixkiln)

# Libraries outside the system's folders, such as a Qt of the user's own, are found where they were when building.
set_target_properties(pixkiln pixkiln-decode pixkiln-record pixkiln-worker pixkiln_testkit
    PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS pixkiln pixkiln-decode pixkiln-worker DESTINATION bin COMPONENT runtime)
install(FILES ../README.md ../LICENSE ../CONTRIBUTING.md DESTINATION ${docs} COMPONENT runtime)
install(DIRECTORY ../docs DESTINATION ${docs} COMPONENT runtime)
install(SCRIPT manual/Links.cmake COMPONENT runtime)

install(TARGETS pixkiln_testkit EXPORT PixkilnTargets
    RUNTIME DESTINATION bin COMPONENT dev
    LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT dev
    ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT dev
    INCLUDES DESTINATION include)
install(TARGETS pixkiln-record DESTINATION bin COMPONENT dev)
install(DIRECTORY ../app/testkit/include/ DESTINATION include COMPONENT dev)
install(DIRECTORY ../kernels/ DESTINATION include/pixkiln COMPONENT dev)
install(EXPORT PixkilnTargets NAMESPACE Pixkiln:: DESTINATION ${config} COMPONENT dev)

# The build folder is laid out like an installed tree, so find_package(Pixkiln) works on it too.
set(built_config ${PROJECT_BINARY_DIR}/lib/cmake/Pixkiln)
export(EXPORT PixkilnTargets NAMESPACE Pixkiln:: FILE ${built_config}/PixkilnTargets.cmake)
configure_file(../cmake/PixkilnConfig.cmake ${built_config}/PixkilnConfig.cmake COPYONLY)
configure_file(../cmake/PixkilnTests.cmake ${built_config}/PixkilnTests.cmake COPYONLY)
write_basic_package_version_file(${built_config}/PixkilnConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${built_config}/PixkilnConfig.cmake ${built_config}/PixkilnConfigVersion.cmake ../cmake/PixkilnTests.cmake
    DESTINATION ${config} COMPONENT dev)

# All that has to be built before installing.
add_custom_target(installables)
add_dependencies(installables pixkiln pixkiln-decode pixkiln-record pixkiln-worker pixkiln_testkit)

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(manual)
endif()

if(UNIX AND NOT APPLE)
    install(FILES linux/pixkiln.desktop DESTINATION share/applications COMPONENT runtime)
    install(FILES linux/pixkiln.xml DESTINATION share/mime/packages COMPONENT runtime)
    install(FILES linux/org.example.pixkiln.metainfo.xml DESTINATION share/metainfo COMPONENT runtime)
    install(FILES ../resources/icons/pixkiln.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT runtime)
endif()

include(Packages.cmake)
