pixkiln_layer(render PCH core SOURCES process_linux.cpp profile.cpp renderer.cpp session.cpp supervisor.cpp workerhome.cpp LINKS pixkiln_core)
target_link_libraries(pixkiln_render PRIVATE pixkiln_protocol)
add_dependencies(pixkiln_render pixkiln-worker)
