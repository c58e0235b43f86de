# The visual style, and the small parts that controls, panels and dialogs share.
pixkiln_layer(theme PCH widgets
    SOURCES buttonlabels.cpp flatstyle.cpp icons.cpp theme.cpp widgets.cpp
    LINKS pixkiln_platform Qt6::Svg Qt6::Widgets)
