add_executable(pixkiln main.cpp)
target_link_libraries(pixkiln PRIVATE pixkiln_cli pixkiln_ui)
add_dependencies(pixkiln pixkiln-worker)
