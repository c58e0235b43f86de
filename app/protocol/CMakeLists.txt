pixkiln_layer(protocol PCH core
    SOURCES messages.cpp
    LINKS pixkiln_request)
