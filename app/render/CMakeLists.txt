pixkiln_layer(render PCH core
    SOURCES renderer.cpp session.cpp supervisor.cpp timingreport.cpp workerhome.cpp
    LINKS pixkiln_protocol)
add_dependencies(pixkiln_render pixkiln-worker)
