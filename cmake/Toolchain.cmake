# Language level, warnings, and what keeps builds quick.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# QT_NO_KEYWORDS: GLib, under libvips, has members named `signals`.
add_compile_definitions(QT_NO_KEYWORDS PIXKILN_VERSION="${PROJECT_VERSION}")

if(MSVC)
    add_compile_options(/W4 $<$<BOOL:${PIXKILN_WERROR}>:/WX>)
else()
    # The hot loops are OpenCL kernels, so -O3 would only slow the build. Q_ASSERT is on in the other presets.
    set(CMAKE_CXX_FLAGS_RELEASE -O2)
    # Designated initializers leave out the members whose defaults are right.
    add_compile_options(-fPIC -Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
                        $<$<BOOL:${PIXKILN_WERROR}>:-Werror>)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=mold PIXKILN_HAVE_MOLD)
    if(PIXKILN_HAVE_MOLD)
        add_link_options(-fuse-ld=mold)
    endif()
    if(NOT APPLE)
        add_link_options(LINKER:--as-needed)
    endif()
endif()

if(PIXKILN_SANITIZE OR PIXKILN_FUZZ)
    set(CMAKE_CXX_FLAGS_DEBUG "-O1 -g1")
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
endif()
if(PIXKILN_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_program(PIXKILN_CCACHE ccache)
if(PIXKILN_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${PIXKILN_CCACHE})
endif()
