oncemore_layer(oncemore_rooms oncemore_protocol oncemore_content oncemore_script oncemore_budget oncemore_log
               PkgConfig::SODIUM)
