# find_package(Pixkiln) gives the target Pixkiln::TestKit, and the function pixkiln_add_tests().

include(CMakeFindDependencyMacro)
find_dependency(Qt6 6.4 COMPONENTS Widgets Test)
include("${CMAKE_CURRENT_LIST_DIR}/PixkilnTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/PixkilnTests.cmake")
