# A private PostgreSQL for any suite that links oncemore_test_postgres.
file(GLOB debian_folders /usr/lib/postgresql/*/bin)
list(SORT debian_folders COMPARE NATURAL ORDER DESCENDING)
find_program(INITDB_PROGRAM initdb HINTS ${debian_folders})
get_filename_component(postgres_folder ${INITDB_PROGRAM} DIRECTORY)

add_library(oncemore_test_postgres STATIC postgres.c proxy.c)
target_compile_definitions(oncemore_test_postgres PRIVATE POSTGRES_FOLDER="${postgres_folder}")
target_link_libraries(oncemore_test_postgres
                      PUBLIC oncemore_text PkgConfig::PQ PkgConfig::CMOCKA Threads::Threads)
