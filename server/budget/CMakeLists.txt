oncemore_layer(oncemore_budget oncemore_text PkgConfig::SODIUM)
