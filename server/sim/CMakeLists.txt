oncemore_layer(oncemore_sim oncemore_protocol oncemore_journey oncemore_script PkgConfig::SODIUM
               Threads::Threads m)
