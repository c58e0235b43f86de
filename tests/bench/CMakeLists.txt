add_subdirectory(editor)
add_subdirectory(files)
