# Run when installing. The manual links to files of the source tree; this points those links to the installed copies.

file(GLOB pages "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/doc/pixkiln/docs/*.md")
foreach(page IN LISTS pages)
    file(READ "${page}" text)
    string(REPLACE "](../plugins" "](../../../pixkiln/plugins" text "${text}")
    string(REPLACE "](../resources/" "](../../../pixkiln/" text "${text}")
    string(REPLACE "](../kernels/" "](../../../../include/pixkiln/" text "${text}")
    string(REPLACE "](../app/testkit/include/" "](../../../../include/" text "${text}")
    file(WRITE "${page}" "${text}")
endforeach()
