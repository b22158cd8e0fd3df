oncemore_layer(oncemore_sim oncemore_protocol PkgConfig::SODIUM Threads::Threads m)
