if(ONCEMORE_TESTS)
  # The system's own Python is the one that has python3-pytest and python3-websockets.
  find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
  file(GLOB tests CONFIGURE_DEPENDS test_*.py)
  foreach(source ${tests})
    get_filename_component(stem ${source} NAME_WE)
    string(REGEX REPLACE "^test" clients name ${stem})
    add_test(NAME ${name} COMMAND ${SYSTEM_PYTHON} -B -m pytest -q -p no:cacheprovider ${source})
    set_tests_properties(${name} PROPERTIES LABELS clients TIMEOUT 900
                         ENVIRONMENT "ONCEMORE=$<TARGET_FILE:oncemore>")
  endforeach()
endif()
