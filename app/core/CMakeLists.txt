pixkiln_layer(core PCH core
    SOURCES
        cltokens.cpp color.cpp compilerlog.cpp curve.cpp deviceinfo.cpp drivercache.cpp expression.cpp files.cpp
        filter.cpp geometry.cpp image.cpp jsonreader.cpp kernelpass.cpp lut.cpp manifest.cpp manifestkernel.cpp
        manifestparameter.cpp manifestpass.cpp maskjson.cpp matrix3.cpp numbertype.cpp parameter.cpp pasted.cpp recipe.cpp
        recipejson.cpp requestgeometry.cpp scope.cpp sharedmemory_linux.cpp steptext.cpp text.cpp timings.cpp
    LINKS Qt6::Core tl::expected)
