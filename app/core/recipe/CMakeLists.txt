pixkiln_layer(recipe PCH core
    SOURCES geometry.cpp maskjson.cpp passlayout.cpp recipe.cpp recipejson.cpp startingsteps.cpp steptext.cpp steptree.cpp
    LINKS pixkiln_plugin)
