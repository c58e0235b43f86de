add_executable(pixkiln-screenshots screenshots.cpp)
target_link_libraries(pixkiln-screenshots PRIVATE Pixkiln::TestKit)
target_precompile_headers(pixkiln-screenshots REUSE_FROM pch_widgets)
