foreach(name blocks engine faults groups masks passes)
    pixkiln_test(${name} LINKS pixkiln_testrig)
endforeach()
