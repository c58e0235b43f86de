pixkiln_layer(authoring PCH core
    SOURCES check.cpp resultmistakes.cpp sourcemistakes.cpp trials.cpp
    LINKS pixkiln_catalog pixkiln_render)

# Apart, so that checking needs no picture libraries where there are no expected pictures.
pixkiln_layer(expectations PCH gui SOURCES expectations.cpp LINKS pixkiln_authoring pixkiln_formats)
