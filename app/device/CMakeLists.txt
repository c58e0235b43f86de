pixkiln_layer(device PCH core SOURCES device.cpp opencl.cpp programcache.cpp LINKS pixkiln_core)
target_link_libraries(pixkiln_device PRIVATE OpenCL::OpenCL)
