if(ONCEMORE_TESTS)
  # The system's own Python is the one that has the python3-jsonschema package.
  find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
  file(GLOB tests CONFIGURE_DEPENDS test_*.py)
  foreach(source ${tests})
    get_filename_component(stem ${source} NAME_WE)
    string(REGEX REPLACE "^test" api name ${stem})
    add_test(NAME ${name} COMMAND ${SYSTEM_PYTHON} -B ${source})
    set_tests_properties(${name} PROPERTIES LABELS api TIMEOUT 900 COST 30
                         ENVIRONMENT "ONCEMORE=$<TARGET_FILE:oncemore>")
  endforeach()
endif()
