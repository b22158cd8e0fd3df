oncemore_layer(oncemore_content oncemore_text PkgConfig::SODIUM)
oncemore_embed(oncemore_content builtin_pack_files ${PROJECT_SOURCE_DIR}/data pack.json
               creatures/*.json items/*.json properties/*.json spells/*.json ailments/*.json
               encounters/*.json journeys/*.json scripts/*.lua)
oncemore_embed(oncemore_content released_bundles ${CMAKE_CURRENT_SOURCE_DIR}/released *.json)
