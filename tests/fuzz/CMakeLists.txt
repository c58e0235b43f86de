pixkiln_layer(fuzztargets PCH core SOURCES seeds.cpp targets.cpp LINKS pixkiln_bundles pixkiln_protocol pixkiln_testsupport)

if(PIXKILN_FUZZ)
    # The one parser of formats/ is named by itself, so that no picture codec has to be built.
    add_executable(pixkiln-fuzz main.cpp ${PROJECT_SOURCE_DIR}/app/formats/cube.cpp)
    target_link_libraries(pixkiln-fuzz PRIVATE pixkiln_fuzztargets)
    target_link_options(pixkiln-fuzz PRIVATE -fsanitize=fuzzer)
    target_precompile_headers(pixkiln-fuzz REUSE_FROM pch_core)
else()
    pixkiln_test(fuzz LINKS pixkiln_fuzztargets pixkiln_formats)
endif()
