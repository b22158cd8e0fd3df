oncemore_layer(oncemore_journey oncemore_combat PkgConfig::SODIUM)
