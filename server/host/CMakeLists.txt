oncemore_layer(oncemore_host oncemore_rooms oncemore_net oncemore_store PkgConfig::UV)
