add_subdirectory(theme)

# The questions that block, which both controls and commands ask.
pixkiln_layer(prompts PCH widgets
    SOURCES dialogs/dialog.cpp dialogs/prompts.cpp
    LINKS pixkiln_formats pixkiln_theme)
set_target_properties(pixkiln_prompts PROPERTIES AUTOMOC ON)

add_subdirectory(canvas)
add_subdirectory(controls)

pixkiln_layer(ui PCH widgets
    SOURCES
        application.cpp mainwindow.cpp
        commands/commands.cpp commands/editcommands.cpp commands/filecommands.cpp commands/problemreporter.cpp
        commands/plugincommands.cpp commands/stepcommands.cpp commands/viewcommands.cpp
        dialogs/about.cpp dialogs/exportdialog.cpp dialogs/exportoptionsform.cpp dialogs/listdialogs.cpp
        dialogs/newpicturedialog.cpp dialogs/pasteeditsdialog.cpp dialogs/pluginmanager.cpp dialogs/racedialog.cpp
        dialogs/textdialog.cpp
        panels/devicepanel.cpp panels/dock.cpp panels/filmstrip.cpp panels/histogrampanel.cpp panels/librarypanel.cpp
        panels/messagebar.cpp panels/profilechart.cpp panels/statusbar.cpp panels/steplist.cpp panels/stepspanel.cpp
        panels/profilepanel.cpp panels/welcomepage.cpp
        workshop/codeeditor.cpp workshop/codehelpers.cpp workshop/findings.cpp workshop/highlighter.cpp
        workshop/manifestform.cpp workshop/newplugindialog.cpp workshop/passlist.cpp workshop/sourcetabs.cpp
        workshop/workshopcommands.cpp workshop/workshopdock.cpp workshop/workshoppanel.cpp
    LINKS pixkiln_about pixkiln_canvas pixkiln_controls pixkiln_editor pixkiln_prompts pixkiln_workshop)
set_target_properties(pixkiln_ui PROPERTIES AUTOMOC ON)

pixkiln_data_folder(icons resources/icons)
