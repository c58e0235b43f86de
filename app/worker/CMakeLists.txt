pixkiln_for_this_system(confinement confinement_linux.cpp)
add_executable(pixkiln-worker ${confinement} engine.cpp execution.cpp handwritten.cpp main.cpp store.cpp)
target_link_libraries(pixkiln-worker PRIVATE pixkiln_device pixkiln_plan pixkiln_protocol Threads::Threads)
target_precompile_headers(pixkiln-worker REUSE_FROM pch_core)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    pkg_check_modules(Seccomp REQUIRED IMPORTED_TARGET libseccomp)
    target_link_libraries(pixkiln-worker PRIVATE PkgConfig::Seccomp)
endif()
