oncemore_layer(oncemore_admin oncemore_link PkgConfig::UTF8PROC)
