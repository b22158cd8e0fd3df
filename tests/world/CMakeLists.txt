# Without cmocka, so that the fuzz targets can use it too.
add_library(fake_world STATIC world.c disk.c ledger.c)
target_link_libraries(fake_world PUBLIC oncemore_rooms)
