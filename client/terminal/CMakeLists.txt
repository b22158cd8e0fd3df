# Each folder uses only those before it: text, game, command, menu, and then screen or lines.
oncemore_layer(oncemore_terminal oncemore_link oncemore_text PkgConfig::NCURSES PkgConfig::SODIUM
               PkgConfig::QRENCODE Threads::Threads)
