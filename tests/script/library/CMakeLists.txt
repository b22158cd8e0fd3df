oncemore_tests(oncemore_library PkgConfig::SODIUM PkgConfig::UTF8PROC PkgConfig::LUA
               Threads::Threads m)
