# The manual page and the shell completion are made from the command table, so they cannot fall behind it.

add_executable(pixkiln-manual manual.cpp)
target_link_libraries(pixkiln-manual PRIVATE pixkiln_cli)
target_precompile_headers(pixkiln-manual REUSE_FROM pch_gui)
set_target_properties(pixkiln-manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

foreach(name pixkiln.1 pixkiln.bash)
    add_custom_command(OUTPUT ${name} COMMAND pixkiln-manual ${CMAKE_CURRENT_SOURCE_DIR}/${name}.in ${name}
        DEPENDS pixkiln-manual ${name}.in VERBATIM)
endforeach()
add_custom_target(manual ALL DEPENDS pixkiln.1 pixkiln.bash)
add_dependencies(installables manual)

install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pixkiln.1 pixkiln-decode.1 pixkiln-worker.1
    DESTINATION share/man/man1 COMPONENT runtime)
install(FILES pixkiln-record.1 DESTINATION share/man/man1 COMPONENT dev)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pixkiln.bash RENAME pixkiln
    DESTINATION share/bash-completion/completions COMPONENT runtime)
