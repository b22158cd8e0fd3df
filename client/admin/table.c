#include "client/admin/table.h"

#include <stdarg.h>
#include <stdio.h>
#include <utf8proc.h>

#include "common/text/utf8.h"

enum { GAP = 2 };

static size_t width_of(const char *text)
{
    size_t width = 0;
    for (size_t at = 0, length = strlen(text); at < length;) {
        uint32_t code;
        at += utf8_decode(text + at, length - at, &code);
        width += (size_t)utf8proc_charwidth((int32_t)code);
    }
    return width;
}

void table_add(table *table, const char *format, ...)
{
    char cell[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cell, sizeof cell, format, arguments);
    va_end(arguments);
    size_t start = table->text.length, *widest = &table->widths[table->cells++ % table->columns];
    utf8_add_printable(&table->text, cell, strlen(cell));
    size_t width = width_of(buffer_text(&table->text) + start);
    *widest = width > *widest ? width : *widest;
    buffer_add_char(&table->text, '\0');
}

table table_begin(const char *headings)
{
    table begun = {.columns = 1};
    for (const char *at = headings; *at; at++)
        begun.columns += *at == ' ';
    for (size_t column = 0; column < begun.columns; column++) {
        size_t length = strcspn(headings, " ");
        table_add(&begun, "%.*s", (int)length, headings);
        headings += length + 1;
    }
    return begun;
}

void table_end(table *table, const char *if_empty, buffer *out)
{
    const char *cell = table->text.data;
    for (size_t i = 0; table->cells > table->columns && i < table->cells; i++) {
        size_t column = i % table->columns;
        if (column + 1 == table->columns)
            buffer_add_format(out, "%s\n", cell);
        else
            buffer_add_format(out, "%s%*s", cell,
                              (int)(table->widths[column] - width_of(cell) + GAP), "");
        cell += strlen(cell) + 1;
    }
    if (table->cells == table->columns)
        buffer_add_format(out, "%s\n", if_empty);
    buffer_free(&table->text);
}
