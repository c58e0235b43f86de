pixkiln_layer(recorder PCH widgets
    SOURCES
        cpptext.cpp inputrecorder.cpp keyrecorder.cpp mouserecorder.cpp promptrecorder.cpp recorder.cpp recorderbar.cpp
        script.cpp stroke.cpp testfiles.cpp testwriter.cpp
    LINKS pixkiln_driver)
set_target_properties(pixkiln_recorder PROPERTIES AUTOMOC ON)
# Its Q_OBJECT is in the text that it writes.
set_source_files_properties(testwriter.cpp PROPERTIES SKIP_AUTOMOC ON)
