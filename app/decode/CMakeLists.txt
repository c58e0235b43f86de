add_executable(pixkiln-decode main.cpp)
target_link_libraries(pixkiln-decode PRIVATE pixkiln_pipeline pixkiln_shaders)
target_precompile_headers(pixkiln-decode REUSE_FROM pch_gui)
