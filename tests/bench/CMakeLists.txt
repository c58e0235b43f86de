add_subdirectory(editor)
add_subdirectory(files)
add_subdirectory(engine)
add_subdirectory(soak)
