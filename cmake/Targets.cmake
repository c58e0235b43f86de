# How layers, data folders and tests are declared.

# One precompiled header for each depth of Qt that a target can use: core, gui, widgets.
function(pixkiln_precompiled name)
    cmake_parse_arguments(arg "" "" "LINKS;HEADERS" ${ARGN})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/pch_${name}.cpp CONTENT "")
    add_library(pch_${name} OBJECT ${PROJECT_BINARY_DIR}/pch_${name}.cpp)
    target_link_libraries(pch_${name} PRIVATE tl::expected ${arg_LINKS})
    target_precompile_headers(pch_${name} PRIVATE ${arg_HEADERS})
endfunction()

set(core_headers <algorithm> <array> <cmath> <functional> <map> <memory> <optional> <stop_token> <vector>
    <tl/expected.hpp> <QCoreApplication> <QDir> <QHash> <QJsonArray> <QJsonDocument> <QJsonObject> <QMap> <QRect> <QSet>)
pixkiln_precompiled(core LINKS Qt6::Core HEADERS ${core_headers})
pixkiln_precompiled(gui LINKS Qt6::Gui HEADERS ${core_headers} <QAbstractItemModel> <QFuture> <QImage> <QTimer>)
pixkiln_precompiled(widgets LINKS Qt6::Widgets HEADERS ${core_headers} <QAbstractItemView> <QAction> <QApplication>
    <QBoxLayout> <QComboBox> <QDialog> <QFuture> <QLabel> <QMenu> <QMouseEvent> <QPainter> <QPushButton> <QTimer>
    <QToolButton>)

# pixkiln_layer(NAME PCH core|gui|widgets SOURCES ... LINKS ...) makes the static library pixkiln_NAME.
function(pixkiln_layer name)
    cmake_parse_arguments(arg "" "PCH" "SOURCES;LINKS" ${ARGN})
    pixkiln_for_this_system(sources ${arg_SOURCES})
    add_library(pixkiln_${name} STATIC ${sources})
    target_include_directories(pixkiln_${name} PUBLIC ${PROJECT_SOURCE_DIR}/app)
    target_link_libraries(pixkiln_${name} PUBLIC ${arg_LINKS})
    target_precompile_headers(pixkiln_${name} REUSE_FROM pch_${arg_PCH})
endfunction()

# Links a layer to pkg-config packages. Their compiler flags are left out: none is needed, and they would not match the
# precompiled header's.
function(pixkiln_link_packages name)
    pkg_check_modules(packages_${name} REQUIRED ${ARGN})
    target_include_directories(pixkiln_${name} SYSTEM PRIVATE ${packages_${name}_INCLUDE_DIRS})
    target_link_libraries(pixkiln_${name} PRIVATE ${packages_${name}_LINK_LIBRARIES})
endfunction()

# For the sources that loop over pixels.
function(pixkiln_vectorize)
    if(NOT MSVC)
        set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
    endif()
endfunction()

# Makes a folder of the source tree share/pixkiln/NAME beside bin/, where the programs look for their data: by a link in
# the build folder, and by a copy when installing.
function(pixkiln_data_folder name source)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/pixkiln)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${source} ${PROJECT_BINARY_DIR}/share/pixkiln/${name} SYMBOLIC)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/${source}/ DESTINATION share/pixkiln/${name} COMPONENT runtime
        PATTERN *.sh PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()

# pixkiln_test(NAME [PCH core|gui|widgets] [SOURCES more...] LINKS ...) makes a Qt Test from tst_NAME.cpp.
function(pixkiln_test name)
    cmake_parse_arguments(arg "" "PCH" "SOURCES;LINKS" ${ARGN})
    if(NOT arg_PCH)
        set(arg_PCH core)
    endif()
    add_executable(tst_${name} tst_${name}.cpp ${arg_SOURCES})
    set_target_properties(tst_${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(tst_${name} PRIVATE pixkiln_testsupport Qt6::Test ${arg_LINKS})
    target_precompile_headers(tst_${name} REUSE_FROM pch_${arg_PCH})
    add_test(NAME ${name} COMMAND tst_${name})
    set(home ${PROJECT_BINARY_DIR}/test-home)
    set_tests_properties(${name} PROPERTIES TIMEOUT 1800 ENVIRONMENT
        "QT_QPA_PLATFORM=offscreen;QTEST_FUNCTION_TIMEOUT=1500000;XDG_CACHE_HOME=${home}/cache;XDG_CONFIG_HOME=${home}/${name}/config;XDG_DATA_HOME=${home}/${name}/data")
endfunction()
