pkg_check_modules(Seccomp REQUIRED IMPORTED_TARGET libseccomp)

add_executable(pixkiln-worker confinement_linux.cpp engine.cpp execution.cpp handwritten.cpp main.cpp store.cpp)
target_link_libraries(pixkiln-worker PRIVATE pixkiln_device pixkiln_plan pixkiln_protocol PkgConfig::Seccomp Threads::Threads)
target_precompile_headers(pixkiln-worker REUSE_FROM pch_core)
