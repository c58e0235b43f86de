pixkiln_layer(protocol PCH core SOURCES channel_linux.cpp messages.cpp LINKS pixkiln_core)
