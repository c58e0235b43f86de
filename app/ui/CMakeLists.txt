foreach(folder theme prompts textures canvas controls)
    add_subdirectory(${folder})
endforeach()

pixkiln_layer(ui PCH widgets
    SOURCES
        application.cpp mainwindow.cpp
        browse/annotationpanel.cpp browse/browsepage.cpp browse/foldertree.cpp browse/loupe.cpp browse/photolist.cpp
        browse/phototext.cpp browse/querybar.cpp
        commands/commands.cpp commands/editcommands.cpp commands/filecommands.cpp commands/problemreporter.cpp
        commands/browsecommands.cpp commands/layercommands.cpp commands/ratingcommands.cpp commands/retouchcommands.cpp
        commands/plugincommands.cpp commands/stepcommands.cpp commands/versioncommands.cpp commands/viewcommands.cpp
        commands/helpcommands.cpp commands/mergecommands.cpp commands/mimedata.cpp commands/windowcommands.cpp
        dialogs/about.cpp dialogs/exportdialog.cpp dialogs/exportoptionsform.cpp dialogs/listdialogs.cpp
        dialogs/newpicturedialog.cpp dialogs/pasteeditsdialog.cpp dialogs/pluginmanager.cpp dialogs/racedialog.cpp
        dialogs/manualdialog.cpp dialogs/markdownview.cpp dialogs/sourcesdialog.cpp dialogs/textdialog.cpp
        panels/devicepanel.cpp panels/dock.cpp panels/filmstrip.cpp panels/histogrampanel.cpp panels/filterpanel.cpp
        panels/messagebar.cpp panels/openingpreview.cpp panels/profilechart.cpp panels/statusbar.cpp
        panels/shootingoverlay.cpp panels/steplist.cpp panels/stepspanel.cpp
        panels/historypanel.cpp panels/profilepanel.cpp panels/stepdelegate.cpp panels/versionbar.cpp
        panels/filtertile.cpp panels/mergeprogress.cpp panels/welcomepage.cpp
        window/accessibility.cpp window/centerarea.cpp window/commandsearch.cpp window/fieldshortcuts.cpp
        window/filterlibrary.cpp window/menus.cpp window/panels.cpp window/toolbar.cpp window/viewswitch.cpp
        workshop/codeeditor.cpp workshop/codehelpers.cpp workshop/findings.cpp workshop/highlighter.cpp
        workshop/manifestform.cpp workshop/newplugindialog.cpp workshop/passlist.cpp workshop/sourcetabs.cpp
        workshop/workshopcommands.cpp workshop/workshopdock.cpp workshop/workshoppanel.cpp
    LINKS pixkiln_about pixkiln_canvas pixkiln_controls pixkiln_editor pixkiln_prompts pixkiln_workshop)
set_target_properties(pixkiln_ui PROPERTIES AUTOMOC ON)

pixkiln_data_folder(icons resources/icons)

# Help finds the manual in the build folder where it does in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc/pixkiln)
foreach(entry docs README.md CONTRIBUTING.md)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${entry} ${PROJECT_BINARY_DIR}/share/doc/pixkiln/${entry} SYMBOLIC)
endforeach()
