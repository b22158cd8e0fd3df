# ./run builds the floor for itself; this lets the warnings and linters see it.
add_library(bench_floor OBJECT server-floor.c)
target_link_libraries(bench_floor PRIVATE PkgConfig::UV)
