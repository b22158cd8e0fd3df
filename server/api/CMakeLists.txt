oncemore_layer(oncemore_api oncemore_rooms oncemore_net oncemore_store PkgConfig::UV)
