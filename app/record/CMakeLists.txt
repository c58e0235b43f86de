add_executable(pixkiln-record main.cpp)
target_link_libraries(pixkiln-record PRIVATE pixkiln_recorder)
target_precompile_headers(pixkiln-record REUSE_FROM pch_widgets)
add_dependencies(pixkiln-record pixkiln-decode pixkiln-worker)
