oncemore_layer(oncemore_link oncemore_text PkgConfig::OPENSSL ${WSLAY_LIBRARY})
