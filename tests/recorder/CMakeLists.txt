pixkiln_test(recorder PCH widgets LINKS pixkiln_recorder)
add_dependencies(tst_recorder pixkiln-decode pixkiln-worker)
set_tests_properties(recorder PROPERTIES LABELS gui)
