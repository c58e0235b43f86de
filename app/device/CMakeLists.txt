pixkiln_layer(device PCH core
    SOURCES device.cpp externalmemory.cpp launch.cpp opencl.cpp programcache.cpp slices.cpp transfer.cpp
    LINKS pixkiln_request pixkiln_source)
target_link_libraries(pixkiln_device PRIVATE OpenCL::OpenCL)
