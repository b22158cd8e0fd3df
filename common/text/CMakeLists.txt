oncemore_layer(oncemore_text PkgConfig::CJSON)
