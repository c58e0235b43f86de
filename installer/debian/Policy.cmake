# Run by CPack on the staged files. Adds what Debian's policy asks of a package: a copyright file, a changelog, and
# compressed manual pages.

if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()

function(compress)
    execute_process(COMMAND gzip -9n ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
foreach(component runtime dev)
    string(TOUPPER ${component} key)
    set(package ${CPACK_DEBIAN_${key}_PACKAGE_NAME})
    set(docs "${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share/doc/${package}")
    configure_file("${CPACK_RESOURCE_FILE_LICENSE}" "${docs}/copyright" COPYONLY NO_SOURCE_PERMISSIONS)
    if(EXISTS "${docs}/LICENSE")
        file(CREATE_LINK copyright "${docs}/LICENSE" SYMBOLIC)
    endif()
    file(WRITE "${docs}/changelog" "${package} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
        "  * Version ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
    compress("${docs}/changelog")
endforeach()

file(GLOB pages "${CPACK_TEMPORARY_DIRECTORY}/*/usr/share/man/man1/*.1")
compress(${pages})
