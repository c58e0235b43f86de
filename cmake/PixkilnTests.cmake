# pixkiln_add_tests(FOLDER) builds each tst_NAME.cpp in FOLDER as a Qt Test that links Pixkiln::TestKit, and gives CTest
# each of its functions as the test NAME.FUNCTION. They run with no display, and in any order. Nothing has to be listed:
# the next build finds a new file, and the next run of ctest a new function.
function(pixkiln_add_tests folder)
    get_filename_component(folder "${folder}" ABSOLUTE)
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/tst_*.cpp")
    foreach(source IN LISTS sources)
        get_filename_component(target "${source}" NAME_WE)
        add_executable(${target} "${source}")
        set_target_properties(${target} PROPERTIES AUTOMOC ON)
        target_link_libraries(${target} PRIVATE Pixkiln::TestKit)

        # CTest runs this script, which asks the program for its functions.
        string(REGEX REPLACE "^tst_" "" name ${target})
        string(CONFIGURE [=[
set(program [[$<TARGET_FILE:@target@>]])
execute_process(COMMAND [[@CMAKE_COMMAND@]] -E env QT_QPA_PLATFORM=offscreen "${program}" -functions
    OUTPUT_VARIABLE listing RESULT_VARIABLE status)
if(NOT status EQUAL 0)
    # This fails, and shows why.
    add_test(@name@ "${program}")
endif()
string(REGEX MATCHALL "[A-Za-z0-9_]+\\(\\)" functions "${listing}")
foreach(function IN LISTS functions)
    string(REPLACE "()" "" function ${function})
    add_test(@name@.${function} "${program}" ${function})
    set_tests_properties(@name@.${function} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
endforeach()
]=] script @ONLY)
        set(listing "${CMAKE_CURRENT_BINARY_DIR}/${target}-functions")
        file(GENERATE OUTPUT "${listing}-$<CONFIG>.cmake" CONTENT "${script}")
        if(CMAKE_CONFIGURATION_TYPES)
            file(WRITE "${listing}.cmake" "include(\"${listing}-\${CTEST_CONFIGURATION_TYPE}.cmake\")\n")
        else()
            file(WRITE "${listing}.cmake" "include(\"${listing}-${CMAKE_BUILD_TYPE}.cmake\")\n")
        endif()
        set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${listing}.cmake")
    endforeach()
endfunction()
