pixkiln_layer(canvasrig PCH widgets SOURCES rig.cpp LINKS pixkiln_catalog pixkiln_controls pixkiln_testsupport Qt6::Test)

foreach(name canvas canvastools controls)
    pixkiln_test(${name} PCH widgets LINKS pixkiln_canvasrig)
    set_tests_properties(${name} PROPERTIES LABELS gui)
endforeach()

# OpenGL needs a real window system. Mesa then draws in software.
find_program(XVFB_RUN xvfb-run)
pixkiln_test(opengl PCH widgets LINKS pixkiln_canvasrig)
set_tests_properties(opengl PROPERTIES LABELS gui)
if(XVFB_RUN)
    get_test_property(opengl ENVIRONMENT environment)
    foreach(scale 1 2)
        add_test(NAME opengl_xvfb_${scale} COMMAND ${XVFB_RUN} -a -s "-screen 0 2000x2900x24" $<TARGET_FILE:tst_opengl>)
        set_tests_properties(opengl_xvfb_${scale} PROPERTIES TIMEOUT 1800 LABELS gui RESOURCE_LOCK xvfb
            ENVIRONMENT "${environment};QT_QPA_PLATFORM=xcb;QT_SCALE_FACTOR=${scale}")
    endforeach()
endif()

# The canvas once more, on a HiDPI screen.
get_test_property(canvas ENVIRONMENT environment)
add_test(NAME canvas_hidpi COMMAND tst_canvas)
set_tests_properties(canvas_hidpi PROPERTIES TIMEOUT 1800 LABELS gui ENVIRONMENT "${environment};QT_SCALE_FACTOR=2")
