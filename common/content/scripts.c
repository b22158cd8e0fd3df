/* A script's file as an entry with a name and a text. Compiling it is common/script's job. */
#include "common/content/encoding.h"
#include "common/content/loader.h"
#include "common/text/utf8.h"

static const field script_fields[] = {
    {"name", .type = VALUE_NAME, .required = true, AT(script_def, name)},
    {"text", .type = VALUE_SOURCE, .required = true, AT(script_def, text)},
};

static void finish_script(loader *loader, const record *record)
{
    script_def *script = record->target;
    if (!script->name || !script->text)
        return;
    size_t length = strlen(script->text);
    if (length > PACK_MAX_SCRIPT_BYTES)
        diagnose_error(&loader->found, NULL, "the script is too large; the limit is %d KiB",
                       PACK_MAX_SCRIPT_BYTES / 1024);
    script->length = length;

    buffer file = {0};
    if (loader->stored.data)
        buffer_add_format(&file, "scripts/%s.lua", script->name);
    else
        utf8_add_printable(&file, loader->found.origin.file, strlen(loader->found.origin.file));
    script->file = arena_copy(&loader->storage->arena, file.data, file.length);
    buffer_free(&file);
}

const field_table script_table = {"script", FIELDS(script_fields), sizeof(script_def),
                                  .finish = finish_script};

/* Makes every line end LF, so that the editor does not change the
 * pack's hash. It stops at the first thing that is not text. */
static void add_source(loader *loader, buffer *out, span text)
{
    node place = {.line = 1, .column = 1};
    size_t at = 0;
    for (uint32_t code, previous = 0; at < text.length; previous = code) {
        size_t size = utf8_decode(text.data + at, text.length - at, &code);
        if (!size || !code) {
            diagnose_error(&loader->found, &place, "this is not UTF-8; save the file as UTF-8");
            return;
        }
        if (code != '\r' && code != '\n') {
            buffer_add(out, text.data + at, size);
            place.column++;
        } else if (code == '\r' || previous != '\r') {
            buffer_add_char(out, '\n');
            place = (node){.line = place.line + 1, .column = 1};
        }
        at += size;
    }
}

void add_script_file(loader *loader, const char *path, span bytes)
{
    buffer source = {0};
    add_source(loader, &source,
               without_byte_order_mark(encoding_to_utf8(bytes, &loader->converted)));
    node *object = arena_alloc(&loader->scratch, 3 * sizeof *object);
    node *name = object + 1, *text = object + 2;
    *object = (node){NODE_OBJECT, .first = name};
    *name = (node){NODE_STRING, .key = "name", .next = text,
                   .text = arena_copy(&loader->scratch, path, strlen(path) - strlen(".lua"))};
    *text = (node){NODE_STRING, .key = "text",
                   .text = arena_copy(&loader->scratch, source.data, source.length)};
    add_entries(loader, PACK_SCRIPTS, object);
    buffer_free(&source);
}
