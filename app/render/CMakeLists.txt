pixkiln_layer(render PCH core
    SOURCES renderer.cpp selftest.cpp session.cpp supervisor.cpp timingreport.cpp selfteststore.cpp workerhome.cpp
    LINKS pixkiln_derived pixkiln_lenses pixkiln_plan pixkiln_protocol)
add_dependencies(pixkiln_render pixkiln-worker)

file(GLOB checks CONFIGURE_DEPENDS selftest/*)
qt_add_resources(pixkiln_render selftest PREFIX / BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES ${checks})
