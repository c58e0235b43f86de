foreach(folder support structure core catalog formats plan render authoring filters editor cli canvas gui reliability compatibility
        installer fuzz bench)
    add_subdirectory(${folder})
endforeach()
