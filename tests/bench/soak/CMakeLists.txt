add_executable(pixkiln-soak main.cpp)
target_link_libraries(pixkiln-soak PRIVATE pixkiln_testrig)
target_precompile_headers(pixkiln-soak REUSE_FROM pch_core)
