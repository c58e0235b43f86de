pixkiln_layer(cli PCH gui
    SOURCES
        apply.cpp bench.cpp compare.cpp devices.cpp filters.cpp generate.cpp info.cpp merge.cpp rate.cpp
        arguments.cpp batch.cpp commandline.cpp console.cpp editoptions.cpp engine.cpp inputs.cpp outputs.cpp progress.cpp
        readback.cpp
        plugin/check.cpp plugin/cppheader.cpp plugin/enable.cpp plugin/import.cpp plugin/index.cpp plugin/install.cpp
        plugin/list.cpp plugin/new.cpp plugin/pack.cpp plugin/params.cpp plugin/plugin.cpp plugin/remove.cpp
        plugin/sources.cpp
    LINKS pixkiln_about pixkiln_authoring pixkiln_bundles pixkiln_formats pixkiln_merge pixkiln_plan pixkiln_storage)

pixkiln_data_folder(tools resources/tools)
