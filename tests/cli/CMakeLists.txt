foreach(name commands batch plugincommands)
    pixkiln_test(${name} PCH gui SOURCES program.cpp LINKS pixkiln_cli pixkiln_testpeers)
    add_dependencies(tst_${name} pixkiln)
endforeach()
