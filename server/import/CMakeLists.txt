oncemore_layer(oncemore_import oncemore_combat oncemore_content oncemore_formula oncemore_text
               PkgConfig::CJSON PkgConfig::UTF8PROC m)
