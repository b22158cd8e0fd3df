set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Without NDEBUG: an assertion that stops the server is better than a wrong state that is stored.
set(CMAKE_C_FLAGS_RELEASE "-O2")

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_C_COMPILER_LAUNCHER)
  set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE ONCEMORE_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wstrict-prototypes -Wmissing-prototypes
                    -Wformat=2 -Wvla -fstack-protector-strong -fno-semantic-interposition
                    -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

# GCC clears and copies a struct of a few hundred bytes with `rep`, which takes longer to start than
# the C library takes to finish.
include(CheckCCompilerFlag)
check_c_compiler_flag(-mstringop-strategy=libcall HAS_STRINGOP_STRATEGY)
if(HAS_STRINGOP_STRATEGY)
  add_compile_options($<$<CONFIG:Release>:-mstringop-strategy=libcall>)
endif()

if(ONCEMORE_WERROR)
  add_compile_options(-Werror)
endif()
if(ONCEMORE_SANITIZE OR ONCEMORE_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1 -O1)
  add_link_options(-fsanitize=address,undefined)
endif()
if(ONCEMORE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
