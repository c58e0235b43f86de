pixkiln_test(about PCH widgets LINKS Pixkiln::TestKit pixkiln_about)
set_tests_properties(about PROPERTIES LABELS gui)

pixkiln_test(installed PCH gui SOURCES ../cli/program.cpp LINKS pixkiln_cli pixkiln_testpeers)
add_dependencies(tst_installed installables)
set_property(TEST installed APPEND PROPERTY ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
if(PIXKILN_SANITIZE)
    # A program that loads a sanitized library has to be sanitized too.
    set_property(TEST installed APPEND PROPERTY ENVIRONMENT "LDFLAGS=-fsanitize=address,undefined")
endif()
