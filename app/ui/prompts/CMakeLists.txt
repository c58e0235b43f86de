# The modal prompts, which both controls and commands use.
pixkiln_layer(prompts PCH widgets
    SOURCES dialog.cpp prompts.cpp
    LINKS pixkiln_formats pixkiln_theme)
set_target_properties(pixkiln_prompts PROPERTIES AUTOMOC ON)
