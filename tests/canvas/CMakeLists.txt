pixkiln_layer(canvasrig PCH widgets SOURCES rig.cpp LINKS pixkiln_catalog pixkiln_controls pixkiln_testsupport Qt6::Test)

foreach(name canvas canvastools controls)
    pixkiln_test(${name} PCH widgets LINKS pixkiln_canvasrig)
    set_tests_properties(${name} PROPERTIES LABELS gui)
endforeach()

# The canvas once more, on a HiDPI screen.
get_test_property(canvas ENVIRONMENT environment)
add_test(NAME canvas_hidpi COMMAND tst_canvas)
set_tests_properties(canvas_hidpi PROPERTIES TIMEOUT 1800 LABELS gui ENVIRONMENT "${environment};QT_SCALE_FACTOR=2")
