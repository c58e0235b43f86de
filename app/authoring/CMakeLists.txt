pixkiln_layer(authoring PCH gui
    SOURCES check.cpp expectations.cpp resultmistakes.cpp sourcemistakes.cpp trials.cpp
    LINKS pixkiln_catalog pixkiln_render)
target_link_libraries(pixkiln_authoring PRIVATE pixkiln_formats)
