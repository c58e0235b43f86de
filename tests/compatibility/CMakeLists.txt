pixkiln_test(compatibility PCH widgets LINKS Pixkiln::TestKit)
set_tests_properties(compatibility PROPERTIES LABELS gui)
add_dependencies(tst_compatibility pixkiln)
