add_subdirectory(theme)
add_subdirectory(canvas)
add_subdirectory(controls)

pixkiln_layer(ui PCH widgets
    SOURCES
        application.cpp mainwindow.cpp
        commands/commands.cpp commands/editcommands.cpp commands/filecommands.cpp commands/problemreporter.cpp
        commands/stepcommands.cpp commands/viewcommands.cpp
        dialogs/dialog.cpp dialogs/exportdialog.cpp dialogs/exportoptionsform.cpp dialogs/listdialogs.cpp
        dialogs/newpicturedialog.cpp dialogs/pasteeditsdialog.cpp dialogs/prompts.cpp dialogs/textdialog.cpp
        panels/devicepanel.cpp panels/dock.cpp panels/filmstrip.cpp panels/histogrampanel.cpp panels/librarypanel.cpp
        panels/messagebar.cpp panels/profilechart.cpp panels/statusbar.cpp panels/steplist.cpp panels/stepspanel.cpp
        panels/welcomepage.cpp
    LINKS pixkiln_canvas pixkiln_controls pixkiln_editor pixkiln_theme)
set_target_properties(pixkiln_ui PROPERTIES AUTOMOC ON)

pixkiln_data_folder(icons resources/icons)
