pixkiln_layer(cli PCH gui
    SOURCES
        apply.cpp bench.cpp compare.cpp devices.cpp filters.cpp generate.cpp
        plugin.cpp plugincheck.cpp pluginenable.cpp pluginimport.cpp plugininstall.cpp pluginlist.cpp pluginnew.cpp
        pluginpack.cpp pluginparams.cpp pluginremove.cpp
        arguments.cpp batch.cpp commandline.cpp console.cpp editoptions.cpp engine.cpp progress.cpp readback.cpp
        cppheader.cpp outputs.cpp terminal_posix.cpp
    LINKS pixkiln_about pixkiln_bundles pixkiln_expectations pixkiln_plan)

pixkiln_data_folder(tools resources/tools)
