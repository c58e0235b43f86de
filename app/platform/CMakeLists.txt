pixkiln_layer(platform PCH core
    SOURCES
        atomicfile_posix.cpp channel.cpp channel_linux.cpp confinement_linux.cpp drivercache.cpp drivers_linux.cpp
        files.cpp folderfiles_linux.cpp gpumemory_linux.cpp hardware_linux.cpp module_posix.cpp packages_linux.cpp process.cpp
        process_linux.cpp sharedmemory_linux.cpp terminal_posix.cpp
    LINKS pixkiln_base Threads::Threads)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    pkg_check_modules(Seccomp REQUIRED IMPORTED_TARGET libseccomp)
    target_link_libraries(pixkiln_platform PRIVATE PkgConfig::Seccomp ${CMAKE_DL_LIBS})
    # Only Vulkan's headers are needed to build. Its library is loaded if it is there.
    find_path(VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)
    target_include_directories(pixkiln_platform SYSTEM PRIVATE ${VULKAN_HEADERS})
    # A loader outside the system's folders, such as conda's, has drivers of its own beside it.
    get_filename_component(vendors ${OpenCL_LIBRARY}/../../etc/OpenCL/vendors ABSOLUTE)
    set_source_files_properties(drivers_linux.cpp PROPERTIES COMPILE_DEFINITIONS PIXKILN_LOADER_VENDORS="${vendors}")
endif()
