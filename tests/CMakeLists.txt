if(ONCEMORE_TESTS)
  pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
endif()
add_compile_definitions(ONCEMORE_PROGRAM="$<TARGET_FILE:oncemore>"
                        ONCEMORE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
  # What `tests/run SUITE` builds.
  get_filename_component(name ${folder} NAME)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  add_custom_target(suite_${name})
  add_dependencies(suite_${name} oncemore ${targets})
endforeach()
