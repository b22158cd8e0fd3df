/* A temporary folder, made current, in which a test writes packs and loads them. */
#ifndef ONCEMORE_TESTS_WORKSHOP_H
#define ONCEMORE_TESTS_WORKSHOP_H

#include "common/content/load.h"
#include "common/text/alloc.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

typedef struct workshop {
    pack *pack;
    buffer said; /* the last load's diagnostics, a line each */
    size_t errors, warnings;
} workshop;

int workshop_open(void **state);
int workshop_close(void **state);

#define WORKSHOP_TEST(test) cmocka_unit_test_setup_teardown(test, workshop_open, workshop_close)

/* These make the folders on the way. In `json`, each ' becomes a ". */
void write_bytes(const char *path, const void *bytes, size_t length);
void write_json(const char *path, const char *json);

/* `layers` has folders separated by spaces. A pack that loads must also survive its bundle. */
const pack *try_load(workshop *shop, const char *layers);
const pack *try_load_bundle(workshop *shop, const char *json);

/* These fail the test on any error or warning. The second first writes a/FOLDER/x.json. */
const pack *load_clean(workshop *shop, const char *layers);
const pack *load_entries(workshop *shop, const char *folder, const char *json);

/* In `part`, each ' stands for a ". */
void assert_quoted_in(const char *text, const char *part);
void assert_said(workshop *shop, const char *part);

/* A file in a/FOLDER/ must give exactly one error, or one warning, which has `part` in it. */
void assert_refused(workshop *shop, const char *folder, const char *json, const char *part);
void assert_warned(workshop *shop, const char *folder, const char *json, const char *part);

#endif
