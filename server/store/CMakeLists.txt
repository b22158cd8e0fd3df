oncemore_layer(oncemore_store oncemore_log oncemore_text PkgConfig::UV PkgConfig::SQLITE PkgConfig::PQ
               Threads::Threads)
