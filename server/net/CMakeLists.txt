# Debian 12 and Ubuntu 24.04 have no llhttp library, but ship its C source in node-llhttp.
pkg_check_modules(LLHTTP QUIET IMPORTED_TARGET GLOBAL libllhttp)
if(LLHTTP_FOUND)
  add_library(llhttp ALIAS PkgConfig::LLHTTP)
else()
  find_path(LLHTTP_SOURCE_DIR llhttp.c PATHS /usr/share/llhttp)
  find_path(LLHTTP_HEADER_DIR llhttp.h PATHS /usr/share/include/llhttp /usr/include/llhttp)
  if(NOT LLHTTP_SOURCE_DIR OR NOT LLHTTP_HEADER_DIR)
    message(FATAL_ERROR "llhttp is missing: install libllhttp-dev or node-llhttp")
  endif()
  add_library(llhttp STATIC ${LLHTTP_SOURCE_DIR}/llhttp.c ${LLHTTP_SOURCE_DIR}/api.c
                            ${LLHTTP_SOURCE_DIR}/http.c)
  target_include_directories(llhttp SYSTEM PUBLIC ${LLHTTP_HEADER_DIR})
  # It calls its callbacks through a cast pointer type, which newer sanitizers flag.
  target_compile_options(llhttp PRIVATE -w $<$<C_COMPILER_ID:Clang>:-fno-sanitize=function>)
endif()

oncemore_layer(oncemore_net oncemore_protocol oncemore_budget oncemore_log llhttp ${WSLAY_LIBRARY} PkgConfig::UV
               PkgConfig::ISAL PkgConfig::OPENSSL PkgConfig::QRENCODE PkgConfig::SODIUM PkgConfig::ZLIB)
oncemore_embed(oncemore_net web_files ${PROJECT_SOURCE_DIR}/client/web *.html *.js *.css *.svg)
oncemore_embed(oncemore_net library_files ${PROJECT_SOURCE_DIR}/client/js/src *.js)
oncemore_embed(oncemore_net schema_files ${PROJECT_SOURCE_DIR}/protocol schema.json openapi.json)
