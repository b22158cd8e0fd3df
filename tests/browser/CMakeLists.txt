# Each file is a test of its own, so that CTest runs them side by side with the other suites.
if(NOT ONCEMORE_TESTS OR ONCEMORE_SANITIZE)
  return()
endif()
file(GLOB tests CONFIGURE_DEPENDS *.test.js)
foreach(source ${tests})
  get_filename_component(stem ${source} NAME_WE)
  add_test(NAME browser_${stem} COMMAND node --test ${source} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(browser_${stem} PROPERTIES LABELS browser TIMEOUT 1200 COST 20
                       ENVIRONMENT "ONCEMORE=$<TARGET_FILE:oncemore>")
endforeach()
