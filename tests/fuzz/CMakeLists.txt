pixkiln_layer(fuzztargets PCH gui
    SOURCES pictureseeds.cpp picturetargets.cpp seeds.cpp targets.cpp
    LINKS pixkiln_bundles pixkiln_pipeline pixkiln_protocol pixkiln_shaders pixkiln_testpeers)

if(PIXKILN_FUZZ)
    add_executable(pixkiln-fuzz main.cpp)
    target_link_libraries(pixkiln-fuzz PRIVATE pixkiln_fuzztargets)
    target_link_options(pixkiln-fuzz PRIVATE -fsanitize=fuzzer)
    target_precompile_headers(pixkiln-fuzz REUSE_FROM pch_core)
else()
    pixkiln_test(fuzz LINKS pixkiln_fuzztargets)
endif()
