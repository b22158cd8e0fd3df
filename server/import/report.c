/* What became of each row: on the terminal, as JSON, and as the pack's IMPORT.md. */
#include <stdarg.h>
#include <stdio.h>

#include "common/text/json_write.h"
#include "common/text/utf8.h"
#include "server/import/conversion.h"

typedef enum verdict { EXACT, APPROXIMATE, SKIPPED, VERDICT_COUNT } verdict;

static const char *const verdict_words[VERDICT_COUNT] = {"exact", "approximate", "skipped"};
static const char *const kind_words[TABLE_COUNT] = {"actor", "class", "skill", "item", "weapon",
                                                    "armor", "state", "enemy", "troop"};

enum { REASON_BYTES = 400, MOST_REASON_BYTES = 2000 };

void report_approximate(row *blamed, const char *format, ...)
{
    char reason[REASON_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (blamed->why.length > MOST_REASON_BYTES || strstr(buffer_text(&blamed->why), reason))
        return;
    buffer_add_text(&blamed->why, blamed->why.length ? "; " : "");
    utf8_add_printable(&blamed->why, reason, strlen(reason));
}

void report_skipped(row *blamed, const char *why)
{
    blamed->is_skipped = true;
    blamed->why.length = 0;
    buffer_add_text(&blamed->why, why);
}

void report_note(conversion *work, const char *note)
{
    buffer_add(&work->notes, &note, sizeof note);
}

static size_t note_count(const conversion *work)
{
    return work->notes.length / sizeof(const char *);
}

static const char *note_at(const conversion *work, size_t at)
{
    return ((const char *const *)work->notes.data)[at];
}

static bool has_verdict(const row *each, verdict wanted)
{
    return each->name && wanted == (each->is_skipped   ? SKIPPED
                                    : each->why.length ? APPROXIMATE
                                                       : EXACT);
}

static int count_rows(const conversion *work, table kind, verdict wanted)
{
    int count = 0;
    for (int id = 0; id < work->row_counts[kind]; id++)
        count += has_verdict(&work->rows[kind][id], wanted);
    return count;
}

static void write_rows(conversion *work, buffer *out, verdict wanted,
                       void (*write)(buffer *out, row *each))
{
    for (table kind = 0; kind < TABLE_COUNT; kind++)
        for (int id = 0; id < work->row_counts[kind]; id++)
            if (has_verdict(&work->rows[kind][id], wanted))
                write(out, &work->rows[kind][id]);
}

static void write_json_row(buffer *out, row *each)
{
    json_object(out, NULL);
    json_word(out, "kind", kind_words[each->kind]);
    json_int(out, "id", each->id);
    json_string(out, "name", each->name);
    if (each->why.length)
        json_string(out, "why", buffer_text(&each->why));
    json_end_object(out);
}

void report_write_json(conversion *work, buffer *out)
{
    json_object(out, NULL);
    for (verdict wanted = 0; wanted < VERDICT_COUNT; wanted++) {
        json_list(out, verdict_words[wanted]);
        write_rows(work, out, wanted, write_json_row);
        json_end_list(out);
    }
    json_list(out, "notes");
    for (size_t at = 0; at < note_count(work); at++)
        json_string(out, NULL, note_at(work, at));
    json_end_list(out);
    json_end_document(out);
    buffer_add_char(out, '\n');
}

/* A project's text must not become markup. */
static void add_as_text(buffer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("\\`*_[]<>|&~", *text))
            buffer_add_char(out, '\\');
        buffer_add_char(out, *text);
    }
}

static void write_page_row(buffer *out, row *each)
{
    buffer_add_format(out, "| %s | %d | ", kind_words[each->kind], each->id);
    add_as_text(out, each->name);
    buffer_add_text(out, " | ");
    add_as_text(out, buffer_text(&each->why));
    buffer_add_text(out, " |\n");
}

void report_write_page(conversion *work, buffer *out)
{
    buffer_add_text(out, "# What the import changed\n\n"
                         "This pack was made by `oncemore import rpgmaker`. An exact entry does in "
                         "battle what it does in\n"
                         "the engine without plugins, apart from the differences that Oncemore's "
                         "page on importing lists for\n"
                         "every game. Events, switches and variables are not imported.\n\n"
                         "| | Exact | Approximate | Left out |\n|---|---|---|---|\n");
    for (table kind = 0; kind < TABLE_COUNT; kind++)
        buffer_add_format(out, "| %s | %d | %d | %d |\n", table_names[kind],
                          count_rows(work, kind, EXACT), count_rows(work, kind, APPROXIMATE),
                          count_rows(work, kind, SKIPPED));
    for (verdict wanted = APPROXIMATE; wanted < VERDICT_COUNT; wanted++) {
        size_t before = out->length;
        buffer_add_format(out, "\n## %s\n\n| Kind | Id | Name | Why |\n|---|---|---|---|\n",
                          wanted == SKIPPED ? "Left out" : "Approximate");
        size_t empty = out->length;
        write_rows(work, out, wanted, write_page_row);
        out->length = out->length == empty ? before : out->length;
    }
    for (size_t at = 0; at < note_count(work); at++) {
        buffer_add_text(out, at ? "- " : "\n## Also\n\n- ");
        add_as_text(out, note_at(work, at));
        buffer_add_char(out, '\n');
    }
}

void report_write_summary(conversion *work, buffer *out, const char *pack_folder)
{
    buffer folder = {0};
    utf8_add_printable(&folder, pack_folder, strlen(pack_folder));
    buffer_add_format(out, "Imported %s.\n\n%-10s%7s%13s%10s\n",
                      json_get_text(work->settings, "title"), "", "exact", "approximate",
                      "skipped");
    for (table kind = 0; kind < TABLE_COUNT; kind++)
        buffer_add_format(out, "%-10s%7d%13d%10d\n", table_names[kind],
                          count_rows(work, kind, EXACT), count_rows(work, kind, APPROXIMATE),
                          count_rows(work, kind, SKIPPED));
    buffer_add_format(out, "\n%s/IMPORT.md says why", buffer_text(&folder));
    if (note_count(work))
        buffer_add_format(out, ", and has %zu more note%s on pictures, plugins and first fights",
                          note_count(work), note_count(work) > 1 ? "s" : "");
    buffer_add_format(out, ".\nTo play it: oncemore serve --data %s\n", folder.data);
    buffer_free(&folder);
}
