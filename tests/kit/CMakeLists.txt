oncemore_tests(test_support oncemore_scenario oncemore_load)

if(ONCEMORE_TESTS)
  # The system's own Python is the one that has the python3-jsonschema package.
  find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
  foreach(name schema examples terminal_lookups)
    add_test(NAME kit_${name} COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(kit_${name} PROPERTIES LABELS kit TIMEOUT 900
                         ENVIRONMENT "ONCEMORE=$<TARGET_FILE:oncemore>")
  endforeach()
endif()
