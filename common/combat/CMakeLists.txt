oncemore_layer(oncemore_combat oncemore_content oncemore_formula oncemore_text PkgConfig::SODIUM m)
# One translation unit, so that the compiler inlines across the many small files of a turn.
set_target_properties(oncemore_combat PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(oncemore_combat PRIVATE -ffp-contract=off $<$<CONFIG:Release>:-O3>)
