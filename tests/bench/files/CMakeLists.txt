add_executable(pixkiln-bench-files main.cpp)
target_link_libraries(pixkiln-bench-files PRIVATE pixkiln_formats pixkiln_testpeers)
target_precompile_headers(pixkiln-bench-files REUSE_FROM pch_gui)
add_dependencies(pixkiln-bench-files pixkiln)
