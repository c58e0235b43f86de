pixkiln_layer(request PCH core
    SOURCES automatic.cpp deviceinfo.cpp requestgeometry.cpp timings.cpp
    LINKS pixkiln_recipe)
