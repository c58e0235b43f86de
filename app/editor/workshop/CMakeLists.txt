pixkiln_layer(workshop PCH gui
    SOURCES checkrun.cpp diagnostic.cpp jsonedit.cpp newplugins.cpp passstudy.cpp pluginfiles.cpp workshop.cpp
    LINKS pixkiln_editor pixkiln_expectations)
set_target_properties(pixkiln_workshop PROPERTIES AUTOMOC ON)
