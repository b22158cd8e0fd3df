#include "common/content/diagnostics.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/content/bounds.h"
#include "common/text/utf8.h"

enum { MESSAGE_BYTES = 5000 };

typedef struct collected {
    pack_diagnostic diagnostic;
    uint32_t file_order;
    size_t sequence;
} collected;

/* Paths and values come from outside and go to a terminal. */
static const char *keep_printable(diagnostics *found, const char *text)
{
    buffer clean = {0};
    if (text)
        utf8_add_printable(&clean, text, strlen(text));
    const char *kept = arena_copy(&found->arena, clean.data, clean.length);
    buffer_free(&clean);
    return kept;
}

static void collect(diagnostics *found, bool is_error, const node *at, const char *message)
{
    const origin *origin = at && at->origin ? at->origin : &found->origin;
    collected item = {
        .diagnostic = {.is_error = is_error,
                       .file = keep_printable(found, origin->file),
                       .entry = keep_printable(found, excerpt_of(found->entry).text),
                       .field = keep_printable(found, buffer_text(&found->field)),
                       .message = keep_printable(found, message),
                       .line = at ? at->line : 0,
                       .column = at ? at->column : 0},
        .file_order = origin->file_order,
        .sequence = found->collected.length,
    };
    buffer_add(&found->collected, &item, sizeof item);
}

__attribute__((format(printf, 4, 0))) static void
diagnose(diagnostics *found, bool is_error, const node *at, const char *format, va_list arguments)
{
    if (++*(is_error ? &found->errors : &found->warnings) > PACK_MAX_DIAGNOSTICS)
        return;
    char message[MESSAGE_BYTES];
    vsnprintf(message, sizeof message, format, arguments);
    collect(found, is_error, at, message);
}

void diagnose_error(diagnostics *found, const node *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnose(found, true, at, format, arguments);
    va_end(arguments);
}

void diagnose_warning(diagnostics *found, const node *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnose(found, false, at, format, arguments);
    va_end(arguments);
}

static void add_shortened(char *at, const char *text)
{
    size_t length = strnlen(text, EXCERPT_BYTES);
    while (length && ((unsigned char)text[length] & 0xC0) == 0x80)
        length--;
    const char *ending = text[length] ? "…" : "";
    memcpy(at, text, length);
    memcpy(at + length, ending, strlen(ending) + 1);
}

excerpt excerpt_of(const char *text)
{
    excerpt shown;
    add_shortened(shown.text, text ? text : "");
    return shown;
}

excerpt excerpt_of_value(const node *value)
{
    if (value->type == NODE_LIST || value->type == NODE_OBJECT)
        return excerpt_of(value->type == NODE_LIST ? "a list" : "an object");
    if (value->type != NODE_STRING)
        return excerpt_of(value->text);
    excerpt shown = {"\""};
    add_shortened(shown.text + 1, value->text);
    shown.text[strlen(shown.text)] = '"';
    return shown;
}

size_t field_enter(diagnostics *found, const char *key)
{
    size_t mark = found->field.length;
    if (mark)
        buffer_add_char(&found->field, '.');
    buffer_add_text(&found->field, excerpt_of(key).text);
    return mark;
}

size_t field_enter_item(diagnostics *found, size_t index)
{
    size_t mark = found->field.length;
    buffer_add_char(&found->field, '[');
    buffer_add_int(&found->field, (int64_t)index);
    buffer_add_char(&found->field, ']');
    return mark;
}

void field_leave(diagnostics *found, size_t mark)
{
    found->field.length = mark;
}

static int by_place(const void *left_item, const void *right_item)
{
    const collected *left = left_item, *right = right_item;
    if (left->file_order != right->file_order)
        return left->file_order < right->file_order ? -1 : 1;
    if (left->diagnostic.line != right->diagnostic.line)
        return left->diagnostic.line - right->diagnostic.line;
    if (left->diagnostic.column != right->diagnostic.column)
        return left->diagnostic.column - right->diagnostic.column;
    return left->sequence < right->sequence ? -1 : 1;
}

/* The form that editors and CI logs turn into links. */
static void format_line(buffer *line, const pack_diagnostic *diagnostic)
{
    buffer_add_text(line, diagnostic->file);
    if (diagnostic->line)
        buffer_add_format(line, ":%d:%d", diagnostic->line, diagnostic->column);
    buffer_add_format(line, "%s%s: ", line->length ? ": " : "",
                      diagnostic->is_error ? "error" : "warning");
    if (*diagnostic->entry)
        buffer_add_format(line, "%s: ", diagnostic->entry);
    if (*diagnostic->field)
        buffer_add_format(line, "%s: ", diagnostic->field);
    buffer_add_text(line, diagnostic->message);
}

static void note_unlisted(diagnostics *found, bool is_error, size_t total)
{
    if (total <= PACK_MAX_DIAGNOSTICS)
        return;
    char message[100];
    snprintf(message, sizeof message, "%zu more are not listed; the limit is %d",
             total - PACK_MAX_DIAGNOSTICS, PACK_MAX_DIAGNOSTICS);
    found->origin = (origin){.file_order = UINT32_MAX};
    found->entry = NULL;
    collect(found, is_error, NULL, message);
}

void diagnostics_deliver(diagnostics *found, pack_report *report, void *context)
{
    note_unlisted(found, false, found->warnings);
    note_unlisted(found, true, found->errors);
    collected *items = (collected *)found->collected.data;
    size_t count = report ? found->collected.length / sizeof *items : 0;
    if (count)
        qsort(items, count, sizeof *items, by_place);
    buffer line = {0};
    for (size_t i = 0; i < count; i++) {
        line.length = 0;
        format_line(&line, &items[i].diagnostic);
        items[i].diagnostic.text = buffer_text(&line);
        report(context, &items[i].diagnostic);
    }
    buffer_free(&line);
    buffer_free(&found->collected);
    buffer_free(&found->field);
    arena_free(&found->arena);
}
