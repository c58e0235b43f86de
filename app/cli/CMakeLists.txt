pixkiln_layer(cli PCH gui
    SOURCES
        apply.cpp compare.cpp devices.cpp filters.cpp generate.cpp
        arguments.cpp batch.cpp commandline.cpp console.cpp editoptions.cpp engine.cpp progress.cpp readback.cpp
        terminal_posix.cpp
    LINKS pixkiln_catalog pixkiln_formats pixkiln_render)

pixkiln_data_folder(tools resources/tools)
