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
  script_test(package ${PROJECT_BINARY_DIR})
endif()
