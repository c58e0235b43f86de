# From the bottom up: each layer links only those before it.
foreach(layer core/base platform core/image core/plugin core/recipe core/request source color lenses derived formats decode photos plan
        catalog bundles device protocol worker render merge authoring about editor cli ui testkit recorder record)
    add_subdirectory(${layer})
endforeach()

add_executable(pixkiln main.cpp)
target_link_libraries(pixkiln PRIVATE pixkiln_cli pixkiln_ui)
add_dependencies(pixkiln pixkiln-decode pixkiln-worker)
