pixkiln_layer(cli PCH gui
    SOURCES
        apply.cpp bench.cpp compare.cpp devices.cpp filters.cpp generate.cpp info.cpp merge.cpp rate.cpp
        plugin.cpp plugincheck.cpp pluginenable.cpp pluginimport.cpp plugininstall.cpp pluginlist.cpp pluginnew.cpp
        pluginpack.cpp pluginindex.cpp pluginparams.cpp pluginremove.cpp pluginsources.cpp
        arguments.cpp batch.cpp commandline.cpp console.cpp editoptions.cpp engine.cpp progress.cpp readback.cpp
        cppheader.cpp inputs.cpp outputs.cpp
    LINKS pixkiln_about pixkiln_authoring pixkiln_bundles pixkiln_formats pixkiln_merge pixkiln_plan pixkiln_storage)

pixkiln_data_folder(tools resources/tools)
