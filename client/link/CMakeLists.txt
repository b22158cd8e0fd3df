oncemore_layer(oncemore_link oncemore_text llhttp PkgConfig::OPENSSL PkgConfig::ZLIB
               ${WSLAY_LIBRARY})
