pixkiln_layer(catalog PCH core SOURCES catalog.cpp LINKS pixkiln_core)
