pixkiln_test(compatibility PCH widgets LINKS Pixkiln::TestKit)
set_tests_properties(compatibility PROPERTIES LABELS gui)
add_dependencies(tst_compatibility pixkiln)

pixkiln_layer(testreleased PCH core SOURCES released.cpp LINKS pixkiln_testsupport)
pixkiln_test(interface PCH gui LINKS pixkiln_cli pixkiln_testreleased)
add_dependencies(tst_interface pixkiln_testkit)

pixkiln_test(gallery PCH gui SOURCES ../cli/program.cpp LINKS pixkiln_cli pixkiln_testpeers)
add_dependencies(tst_gallery pixkiln)
set_tests_properties(gallery PROPERTIES LABELS engine)

pixkiln_test(oldkit PCH widgets LINKS Pixkiln::TestKit)
set_tests_properties(oldkit PROPERTIES LABELS gui)
