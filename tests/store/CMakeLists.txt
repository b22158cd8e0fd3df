if(ONCEMORE_TESTS)
  add_subdirectory(postgres)
endif()
oncemore_tests(oncemore_store oncemore_test_postgres)
