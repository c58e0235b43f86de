add_executable(pixkiln-bench-editor editorbench.cpp)
target_link_libraries(pixkiln-bench-editor PRIVATE pixkiln_driver pixkiln_testpeers)
target_precompile_headers(pixkiln-bench-editor REUSE_FROM pch_widgets)

add_executable(pixkiln-bench-browse browsebench.cpp)
target_link_libraries(pixkiln-bench-browse PRIVATE pixkiln_driver pixkiln_testsupport)
target_precompile_headers(pixkiln-bench-browse REUSE_FROM pch_widgets)

add_executable(pixkiln-bench-first-start firststartbench.cpp)
target_link_libraries(pixkiln-bench-first-start PRIVATE pixkiln_driver pixkiln_testrig)
target_precompile_headers(pixkiln-bench-first-start REUSE_FROM pch_widgets)
