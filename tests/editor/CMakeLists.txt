pixkiln_test(document PCH gui LINKS pixkiln_editor)
pixkiln_test(workspace PCH gui LINKS pixkiln_editor)
pixkiln_test(workshoptext PCH gui LINKS pixkiln_workshop)
