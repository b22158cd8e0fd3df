if(NOT ONCEMORE_TESTS)
  return()
endif()
oncemore_tests(test_support oncemore_test_postgres)

function(script_test name)
  add_test(NAME deploy_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${ARGN})
  set_tests_properties(deploy_${name} PROPERTIES LABELS deploy TIMEOUT 1800 SKIP_RETURN_CODE 77)
endfunction()

script_test(manual $<TARGET_FILE:oncemore>)
script_test(packages)
# Nobody installs a sanitizer build.
if(NOT ONCEMORE_SANITIZE)
  script_test(configure)
  script_test(package ${PROJECT_BINARY_DIR})
  set_tests_properties(deploy_package PROPERTIES FIXTURES_SETUP package COST 100)

  # The system's own Python is the one that has Debian's packages.
  find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
  add_test(NAME deploy_guide COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_guide.py)
  set_tests_properties(deploy_guide PROPERTIES LABELS deploy TIMEOUT 900 COST 100
                       FIXTURES_REQUIRED package ENVIRONMENT "ONCEMORE=$<TARGET_FILE:oncemore>")
endif()
