find_package(OpenGL REQUIRED)
pixkiln_layer(textures PCH core SOURCES frametextures.cpp LINKS pixkiln_request)
target_include_directories(pixkiln_textures SYSTEM PRIVATE ${OPENGL_INCLUDE_DIR})
