oncemore_layer(oncemore_script oncemore_combat oncemore_content oncemore_text PkgConfig::LUA
               Threads::Threads m)
