pixkiln_test(plan LINKS pixkiln_testrig pixkiln_plan)
