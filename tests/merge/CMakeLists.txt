pixkiln_test(merge PCH gui LINKS pixkiln_merge pixkiln_testpeers pixkiln_testrig)
