pixkiln_layer(catalog PCH core
    SOURCES barekernel.cpp catalog.cpp kernelguess.cpp
    LINKS pixkiln_plan)
