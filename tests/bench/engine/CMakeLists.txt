add_executable(pixkiln-bench bench.cpp devicecopy.cpp jobs.cpp main.cpp peers.cpp probes.cpp stopwatch.cpp)
target_link_libraries(pixkiln-bench PRIVATE pixkiln_testrig pixkiln_device OpenCL::OpenCL Qt6::Gui)
target_precompile_headers(pixkiln-bench REUSE_FROM pch_gui)

# Each peer is a module, so the benchmark runs wherever it is taken, with the peers whose libraries are there.
function(pixkiln_peer name)
    add_library(peer-${name} MODULE peer_${name}.cpp)
    set_target_properties(peer-${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    target_link_libraries(peer-${name} PRIVATE ${ARGN})
    add_dependencies(pixkiln-bench peer-${name})
endfunction()

find_path(OPENCV_HEADERS opencv2/imgproc.hpp PATH_SUFFIXES opencv4)
find_library(OPENCV_CORE opencv_core)
find_library(OPENCV_IMGPROC opencv_imgproc)
if(OPENCV_HEADERS AND OPENCV_CORE AND OPENCV_IMGPROC)
    pixkiln_peer(opencv ${OPENCV_CORE} ${OPENCV_IMGPROC})
    target_include_directories(peer-opencv SYSTEM PRIVATE ${OPENCV_HEADERS})
endif()

pkg_check_modules(peer_vips QUIET IMPORTED_TARGET vips-cpp)
if(peer_vips_FOUND)
    pixkiln_peer(libvips PkgConfig::peer_vips)
endif()

find_package(CUDAToolkit QUIET)
if(TARGET CUDA::nppif)
    pixkiln_peer(npp CUDA::cudart CUDA::nppicc CUDA::nppidei CUDA::nppif CUDA::nppig)
endif()
