pixkiln_layer(plugin PCH core
    SOURCES
        curve.cpp expression.cpp filter.cpp kernelpass.cpp manifest.cpp manifestkernel.cpp manifestparameter.cpp
        manifestpass.cpp manifestpasses.cpp numbertype.cpp parameter.cpp scope.cpp spots.cpp
    LINKS pixkiln_image)
