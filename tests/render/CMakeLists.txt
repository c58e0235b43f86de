foreach(name blocks engine faults groups masks passes)
    pixkiln_test(${name} LINKS pixkiln_testrig)
endforeach()
pixkiln_test(output PCH gui LINKS pixkiln_testrig pixkiln_formats pixkiln_testpeers)
