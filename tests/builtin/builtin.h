/* The built-in pack as a cmocka group's state. */
#ifndef ONCEMORE_TESTS_BUILTIN_BUILTIN_H
#define ONCEMORE_TESTS_BUILTIN_BUILTIN_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/content/load.h"
#include "common/text/alloc.h"

enum { POWERLEVELS = 10 };

/* A warning fails the group too. */
int load_builtin(void **state);
int free_builtin(void **state);

/* Fails the test if there is no such entry. */
pack_index must_find(const pack *pack, pack_kind kind, const char *name);

void assert_between(const char *what, double value, double low, double high);

#endif
