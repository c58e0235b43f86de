pixkiln_layer(platform PCH core
    SOURCES
        atomicfile_posix.cpp channel_linux.cpp confinement_linux.cpp drivercache.cpp files.cpp folderfiles_linux.cpp
        module_posix.cpp process_linux.cpp sharedmemory_linux.cpp terminal_posix.cpp
    LINKS pixkiln_base Threads::Threads)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    pkg_check_modules(Seccomp REQUIRED IMPORTED_TARGET libseccomp)
    target_link_libraries(pixkiln_platform PRIVATE PkgConfig::Seccomp ${CMAKE_DL_LIBS})
endif()
