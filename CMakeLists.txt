cmake_minimum_required(VERSION 3.18)
project(oncemore VERSION 0.3.0 LANGUAGES C
        DESCRIPTION "An authoritative server for co-op, turn-based battles")

if(CMAKE_SIZEOF_VOID_P LESS 8)
  message(FATAL_ERROR "Oncemore needs a 64-bit system, and this compiler builds 32-bit programs. "
                      "On a Raspberry Pi, install the 64-bit edition of its system.")
endif()

option(ONCEMORE_TESTS "Build the tests" OFF)
option(ONCEMORE_WERROR "Treat warnings as errors" OFF)
option(ONCEMORE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(ONCEMORE_FUZZ "Build the libFuzzer targets (needs clang)" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Targets.cmake)

file(GLOB layer_lists CONFIGURE_DEPENDS common/*/CMakeLists.txt protocol/CMakeLists.txt
                                        client/*/CMakeLists.txt server/*/CMakeLists.txt)
foreach(layer_list ${layer_lists})
  get_filename_component(layer ${layer_list} DIRECTORY)
  add_subdirectory(${layer})
endforeach()

file(GLOB commands CONFIGURE_DEPENDS server/commands/*.c)
add_executable(oncemore server/main.c ${commands})
get_property(layers GLOBAL PROPERTY ONCEMORE_LAYERS)
# Whole, so that a name which two layers both define is an error and not a silent choice.
target_link_libraries(oncemore PRIVATE -Wl,--whole-archive ${layers} -Wl,--no-whole-archive
                                       PkgConfig::SODIUM)

include(cmake/Install.cmake)

if(ONCEMORE_TESTS OR ONCEMORE_FUZZ)
  enable_testing()
  add_subdirectory(tests)
endif()
