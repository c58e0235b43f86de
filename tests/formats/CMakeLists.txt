pkg_check_modules(Samples REQUIRED lcms2 zlib)
pixkiln_layer(testpeers PCH core SOURCES peers.cpp samples.cpp LINKS pixkiln_testsupport ${Samples_LINK_LIBRARIES})
add_dependencies(pixkiln_testpeers pixkiln-decode)

foreach(name lightroom metadata openexr otherformats outputnames profiles reading statedcolors svg textfiles writing)
    pixkiln_test(${name} PCH gui LINKS pixkiln_catalog pixkiln_meta pixkiln_testpeers)
endforeach()

pixkiln_test(schemas LINKS pixkiln_plan)
