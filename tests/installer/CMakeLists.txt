pixkiln_test(about PCH widgets LINKS Pixkiln::TestKit pixkiln_about)
set_tests_properties(about PROPERTIES LABELS gui)

pixkiln_test(installed PCH gui LINKS pixkiln_cli pixkiln_testprogram)
pixkiln_test(recorded PCH widgets LINKS pixkiln_recorder pixkiln_testprogram)
set_tests_properties(recorded PROPERTIES RESOURCE_LOCK xvfb)
add_dependencies(tst_installed installables)
add_dependencies(tst_recorded installables)
set_property(TEST installed recorded APPEND PROPERTY ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
if(PIXKILN_SANITIZE)
    # A program that loads a sanitized library has to be sanitized too.
    set_property(TEST installed recorded APPEND PROPERTY ENVIRONMENT "LDFLAGS=-fsanitize=address,undefined")
endif()
