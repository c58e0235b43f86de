# The QTRY macros of Qt 6.8 narrow a number themselves.
if(Qt6_VERSION MATCHES "^6\\.8\\." AND NOT MSVC)
    add_compile_options(-Wno-conversion)
endif()

foreach(folder support structure core catalog formats photos plan render merge authoring filters editor cli canvas gui recorder reliability
        compatibility installer fuzz bench manual)
    add_subdirectory(${folder})
endforeach()
