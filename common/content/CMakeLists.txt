oncemore_layer(oncemore_content oncemore_formula oncemore_text PkgConfig::UTF8PROC PkgConfig::SODIUM)
oncemore_embed(oncemore_content builtin_pack_files ${PROJECT_SOURCE_DIR}/data pack.json
               creatures/*.json items/*.json properties/*.json spells/*.json ailments/*.json
               encounters/*.json journeys/*.json scripts/*.lua)
oncemore_embed(oncemore_content released_bundles ${CMAKE_CURRENT_SOURCE_DIR}/released *.json)
oncemore_embed(oncemore_content program_locale_files ${PROJECT_SOURCE_DIR}/data/locales *.json)

file(GLOB_RECURSE marked CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client/web/*.js
     ${PROJECT_SOURCE_DIR}/common/*.c ${PROJECT_SOURCE_DIR}/protocol/*.c
     ${PROJECT_SOURCE_DIR}/server/*.c)
list(FILTER marked EXCLUDE REGEX "/client/web/admin[^/]*(/[^/]*)?$")
list(JOIN marked "\n" marked_lines)
file(GENERATE OUTPUT marked-files.txt CONTENT "${marked_lines}\n")
add_custom_command(
  OUTPUT program_texts.c
  COMMAND ${CMAKE_COMMAND} -DFILE_LIST=marked-files.txt -DOUTPUT=program_texts.c -P
          ${CMAKE_CURRENT_SOURCE_DIR}/FindTexts.cmake
  DEPENDS ${marked} ${CMAKE_CURRENT_BINARY_DIR}/marked-files.txt FindTexts.cmake
  COMMENT "Finding the texts to translate"
  VERBATIM)
target_sources(oncemore_content PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/program_texts.c)
