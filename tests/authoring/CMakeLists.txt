foreach(name barekernels bindings kernelstyles mistakes)
    pixkiln_test(${name} LINKS pixkiln_testrig)
endforeach()
pixkiln_test(check PCH gui LINKS pixkiln_testrig pixkiln_formats)
