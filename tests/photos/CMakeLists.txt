pixkiln_test(photos PCH gui LINKS pixkiln_photos pixkiln_testpeers)
add_dependencies(tst_photos pixkiln-decode)
