pixkiln_layer(cli PCH gui
    SOURCES
        apply.cpp compare.cpp devices.cpp filters.cpp generate.cpp
        plugin.cpp pluginenable.cpp plugininstall.cpp pluginlist.cpp pluginnew.cpp pluginpack.cpp pluginparams.cpp
        pluginremove.cpp
        arguments.cpp batch.cpp commandline.cpp console.cpp editoptions.cpp engine.cpp progress.cpp readback.cpp
        cppheader.cpp terminal_posix.cpp
    LINKS pixkiln_about pixkiln_bundles pixkiln_formats pixkiln_plan pixkiln_render)

pixkiln_data_folder(tools resources/tools)
