pixkiln_test(basics LINKS pixkiln_testrig)
