pixkiln_layer(workshop PCH gui
    SOURCES checkrun.cpp completion.cpp diagnostic.cpp jsonedit.cpp newplugins.cpp parameteredit.cpp passstudy.cpp pluginfiles.cpp
            workshop.cpp
    LINKS pixkiln_editor)
set_target_properties(pixkiln_workshop PROPERTIES AUTOMOC ON)

# Code completion reads the function names from kernels/header.
file(GLOB header CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/header/*.cl)
qt_add_resources(pixkiln_workshop header PREFIX /workshop BASE ${PROJECT_SOURCE_DIR}/kernels FILES ${header})
