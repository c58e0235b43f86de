# These use the public test kit alone, as an outside project would. Each tst_NAME.cpp in this folder is the test NAME.
file(GLOB sources CONFIGURE_DEPENDS tst_*.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "^tst_" "" name ${stem})
    pixkiln_test(${name} PCH widgets LINKS Pixkiln::TestKit)
    set_tests_properties(${name} PROPERTIES LABELS gui)
endforeach()
add_dependencies(tst_plugins pixkiln)
add_dependencies(tst_shaderwindow pixkiln)
target_link_libraries(tst_rawwindow PRIVATE pixkiln_testpeers)
target_link_libraries(tst_thumbnails PRIVATE pixkiln_testpeers)
target_link_libraries(tst_merging PRIVATE pixkiln_testrig)
target_link_libraries(tst_names PRIVATE pixkiln_testreleased)

# The kit once more, on a HiDPI screen and with no fonts.
file(CONFIGURE OUTPUT no-fonts.conf CONTENT "<fontconfig/>\n")
foreach(name testkit kitfailures)
    get_test_property(${name} ENVIRONMENT environment)
    add_test(NAME ${name}_hidpi_without_fonts COMMAND tst_${name})
    set_tests_properties(${name}_hidpi_without_fonts PROPERTIES TIMEOUT 1800 LABELS gui
        ENVIRONMENT "${environment};QT_SCALE_FACTOR=2;FONTCONFIG_FILE=${CMAKE_CURRENT_BINARY_DIR}/no-fonts.conf")
endforeach()

# The main jobs once more on a real window system, where focus, menus and OpenGL work as they do for users.
find_program(XVFB_RUN xvfb-run)
function(pixkiln_test_under_xvfb name)
    get_test_property(${name} ENVIRONMENT environment)
    add_test(NAME ${name}_xvfb COMMAND ${XVFB_RUN} -a -s "-screen 0 1920x1080x24" $<TARGET_FILE:tst_${name}> ${ARGN})
    set_tests_properties(${name}_xvfb PROPERTIES TIMEOUT 1800 LABELS gui RESOURCE_LOCK xvfb
        ENVIRONMENT "${environment};QT_QPA_PLATFORM=xcb")
endfunction()
if(XVFB_RUN)
    pixkiln_test_under_xvfb(holidayjob)
    pixkiln_test_under_xvfb(retouching dustGoesAndOnlyTheSkyDarkens cutOutMovesToAnotherPhotoAndGetsACaption)
    pixkiln_test_under_xvfb(testkit stopsInTheMiddleOfADrag worksBrowseTheLoupeAndCompare
        reachesVersionsTextsAndTheAdjustPanel paintsWithOpenGlWhereThereIsADisplay)
endif()
