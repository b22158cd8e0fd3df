oncemore_tests(oncemore_combat oncemore_protocol)

if(ONCEMORE_TESTS)
  add_executable(rules_example ${PROJECT_SOURCE_DIR}/examples/battle.c)
  target_link_libraries(rules_example PRIVATE oncemore_combat)
  add_test(NAME rules_example COMMAND rules_example)
  set_tests_properties(rules_example PROPERTIES LABELS rules PASS_REGULAR_EXPRESSION " in round ")
endif()
