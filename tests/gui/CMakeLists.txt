pixkiln_layer(windowdriver PCH widgets SOURCES windowdriver.cpp LINKS pixkiln_testsupport pixkiln_ui Qt6::Test)

pixkiln_test(window PCH widgets LINKS pixkiln_windowdriver)
pixkiln_test(holidayjob PCH widgets LINKS pixkiln_windowdriver)
