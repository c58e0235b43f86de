#!/bin/sh
# Builds and runs the plugin's test in Pixkiln's window, with no display. Arguments go to ctest.
# It needs CMake, a C++ compiler and the pixkiln-dev package, or the bin folder of an installed Pixkiln on PATH.
# The build folder gets results.xml, in JUnit's format, and the pictures of failures in pixkiln-failures/.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
build=$(dirname "$here")/build/gui-test

cmake -S "$here" -B "$build"
cmake --build "$build"
ctest --test-dir "$build" --parallel "$(getconf _NPROCESSORS_ONLN)" --output-on-failure --output-junit results.xml "$@"
