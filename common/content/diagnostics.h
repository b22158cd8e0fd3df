/* Collects a load's errors and warnings, and hands them over in the order of the files. */
#ifndef ONCEMORE_CONTENT_DIAGNOSTICS_H
#define ONCEMORE_CONTENT_DIAGNOSTICS_H

#include "common/content/load.h"
#include "common/content/tree.h"

typedef struct origin {
    const char *file;
    uint32_t file_order, layer;
} origin;

typedef struct diagnostics {
    /* What is being read. */
    origin origin;
    const char *entry;
    buffer field;

    size_t errors, warnings;
    buffer collected;
    arena arena;
} diagnostics;

/* `at` may be NULL. */
void diagnose_error(diagnostics *found, const node *at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void diagnose_warning(diagnostics *found, const node *at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* These lengthen the field's path, and return the mark that `field_leave` cuts it back to. */
size_t field_enter(diagnostics *found, const char *key);
size_t field_enter_item(diagnostics *found, size_t index);
void field_leave(diagnostics *found, size_t mark);

enum { EXCERPT_BYTES = 120 };

/* Text from a file, cut to a length that suits a message. */
typedef struct excerpt {
    char text[EXCERPT_BYTES + sizeof "\"…\""];
} excerpt;

excerpt excerpt_of(const char *text);

/* A value as a message shows it: `"abc"`, `12`, `a list`. */
excerpt excerpt_of_value(const node *value);

/* Reports everything and frees it. */
void diagnostics_deliver(diagnostics *found, pack_report *report, void *context);

#endif
