foreach(name curves expressions manifests recipes steptext)
    pixkiln_test(${name} LINKS pixkiln_catalog)
endforeach()
