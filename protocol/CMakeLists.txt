oncemore_layer(oncemore_protocol oncemore_journey oncemore_combat oncemore_content oncemore_text PkgConfig::SODIUM
               PkgConfig::UTF8PROC)
