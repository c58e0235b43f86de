add_executable(pixkiln-worker engine.cpp execution.cpp handwritten.cpp main.cpp resultcache.cpp)
target_link_libraries(pixkiln-worker PRIVATE pixkiln_device pixkiln_plan pixkiln_protocol)
target_precompile_headers(pixkiln-worker REUSE_FROM pch_core)
