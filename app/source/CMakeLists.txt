pixkiln_layer(source PCH core
    SOURCES cltokens.cpp compilerlog.cpp kernelsignature.cpp kernelusage.cpp sanitize.cpp shaderlanguage.cpp
        sourcetext.cpp
    LINKS pixkiln_plugin)

add_subdirectory(shaders)
