pixkiln_layer(request PCH core
    SOURCES deviceinfo.cpp requestgeometry.cpp timings.cpp
    LINKS pixkiln_recipe)
