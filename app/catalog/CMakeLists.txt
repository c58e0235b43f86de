pixkiln_layer(catalog PCH core
    SOURCES barekernel.cpp catalog.cpp kernelguess.cpp shaderplugins.cpp
    LINKS pixkiln_formats pixkiln_plan)
