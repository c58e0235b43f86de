foreach(name compatibility oldkit stored)
    pixkiln_test(${name} PCH widgets LINKS Pixkiln::TestKit)
    set_tests_properties(${name} PROPERTIES LABELS gui)
    add_dependencies(tst_${name} pixkiln)
endforeach()

pixkiln_layer(testreleased PCH core SOURCES released.cpp LINKS pixkiln_testsupport)
pixkiln_test(interface PCH gui LINKS pixkiln_cli pixkiln_testreleased)
add_dependencies(tst_interface pixkiln_testkit)
set_property(TEST interface APPEND PROPERTY ENVIRONMENT "NM=${CMAKE_NM}")

pixkiln_test(gallery PCH gui LINKS pixkiln_cli pixkiln_testprogram)
add_dependencies(tst_gallery pixkiln)
set_tests_properties(gallery PROPERTIES LABELS engine)
