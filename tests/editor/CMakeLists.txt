pixkiln_test(document PCH gui LINKS pixkiln_editor)
pixkiln_test(workspace PCH gui LINKS pixkiln_editor)
