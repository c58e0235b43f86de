pixkiln_layer(core PCH core
    SOURCES
        color.cpp curve.cpp deviceinfo.cpp expression.cpp files.cpp filter.cpp geometry.cpp image.cpp jsonreader.cpp
        lut.cpp manifest.cpp manifestparameter.cpp manifestpass.cpp maskjson.cpp matrix3.cpp parameter.cpp recipe.cpp
        recipejson.cpp scope.cpp sharedmemory_linux.cpp steptext.cpp text.cpp timings.cpp
    LINKS Qt6::Core tl::expected)
