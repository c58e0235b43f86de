# For tests that run the program itself.
pixkiln_layer(testprogram PCH gui SOURCES program.cpp LINKS pixkiln_testpeers pixkiln_color Qt6::Test)

foreach(name authorcommands batch commands compare limits mergecommand overlays plugincommands publishing rating rawandhdr shaders
        tutorial)
    pixkiln_test(${name} PCH gui LINKS pixkiln_cli pixkiln_testprogram)
    add_dependencies(tst_${name} pixkiln)
endforeach()
target_link_libraries(tst_tutorial PRIVATE pixkiln_testrig)
target_link_libraries(tst_rawandhdr PRIVATE pixkiln_testrig)
target_link_libraries(tst_mergecommand PRIVATE pixkiln_testrig)

find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
target_sources(tst_shaders PRIVATE openglpeer.cpp)
target_link_libraries(tst_shaders PRIVATE OpenGL::OpenGL OpenGL::EGL)
