pixkiln_layer(controls PCH widgets
    SOURCES choicecontrols.cpp colorcontrol.cpp control.cpp controltabs.cpp curvecontrol.cpp fieldcontrols.cpp filecontrols.cpp
            forms.cpp gradientcontrol.cpp layereditor.cpp lenscontrol.cpp maskeditor.cpp maskfields.cpp
            numbercontrols.cpp spotscontrol.cpp
            numberfield.cpp stepeditor.cpp stopeditor.cpp suggestionbar.cpp tooloptionsbar.cpp valueslider.cpp
    LINKS pixkiln_canvas pixkiln_prompts pixkiln_theme)
set_target_properties(pixkiln_controls PROPERTIES AUTOMOC ON)
