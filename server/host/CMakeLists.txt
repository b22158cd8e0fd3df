oncemore_layer(oncemore_host oncemore_api oncemore_script PkgConfig::UV)
