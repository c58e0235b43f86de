# `make` builds this plugin as plain C++ and runs test.cpp. `gdb build/test` then steps through it.

PIXKILN ?= pixkiln
HEADERS ?= $(shell dirname "$$(realpath "$$(command -v $(PIXKILN))")")/../include
CXXFLAGS ?= -g -O0 -Wall -Wno-unknown-pragmas

test: build/test
	build/test

build/test: test.cpp build/plugin.hpp $(wildcard *.cl *.h)
	$(CXX) -std=c++20 $(CXXFLAGS) -I. -Ibuild -I '$(HEADERS)' test.cpp -o $@

build/plugin.hpp: plugin.json
	mkdir -p build
	$(PIXKILN) plugin params . >$@

.PHONY: test
.DELETE_ON_ERROR:
