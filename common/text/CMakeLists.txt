oncemore_layer(oncemore_text PkgConfig::CJSON PkgConfig::UTF8PROC)
