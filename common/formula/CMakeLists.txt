oncemore_layer(oncemore_formula oncemore_text m)
# A fused multiply-add rounds once where other machines round twice.
target_compile_options(oncemore_formula PRIVATE -ffp-contract=off)
