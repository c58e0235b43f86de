foreach(name blocks engine faults masks passes)
    pixkiln_test(${name} LINKS pixkiln_testrig)
endforeach()
