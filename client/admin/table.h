/* Text in aligned columns. Players wrote some of it, so only what is printable is shown. */
#ifndef ONCEMORE_ADMIN_TABLE_H
#define ONCEMORE_ADMIN_TABLE_H

#include "common/text/buffer.h"

enum { TABLE_MAX_COLUMNS = 8 };

typedef struct table {
    size_t columns, cells;
    size_t widths[TABLE_MAX_COLUMNS];
    buffer text; /* each cell, with a NUL after it */
} table;

/* `headings` has a space between each two. */
table table_begin(const char *headings);

/* Fills the next cell, row by row. */
void table_add(table *table, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds the table to `out`, or the line `if_empty` if it has no row, and frees it. */
void table_end(table *table, const char *if_empty, buffer *out);

#endif
