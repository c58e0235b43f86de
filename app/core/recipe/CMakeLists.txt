pixkiln_layer(recipe PCH core
    SOURCES
        dabs.cpp geometry.cpp layer.cpp layerjson.cpp maskbounds.cpp maskjson.cpp members.cpp passlayout.cpp recipe.cpp
        recipejson.cpp startingsteps.cpp steptext.cpp steptree.cpp
    LINKS pixkiln_plugin)
