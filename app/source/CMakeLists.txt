pixkiln_layer(source PCH core
    SOURCES bufferimages.cpp cltokens.cpp compilerlog.cpp kernelsignature.cpp kernelusage.cpp sanitize.cpp shaderlanguage.cpp
        sourcetext.cpp vectorform.cpp
    LINKS pixkiln_plugin)

add_subdirectory(shaders)
