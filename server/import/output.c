/* The pack on disk: all of it, or nothing. */
#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

#include "common/content/bounds.h"
#include "common/content/files.h"
#include "common/text/json_write.h"
#include "server/import/conversion.h"

enum { LINE_BYTES = 110 };

static void write_quoted(buffer *out, const char *text)
{
    buffer_add_char(out, '"');
    json_add_escaped(out, text, strlen(text));
    buffer_add_char(out, '"');
}

static void write_key(buffer *out, const cJSON *parent, const cJSON *member)
{
    if (!cJSON_IsObject(parent))
        return;
    write_quoted(out, member->string);
    buffer_add_text(out, ": ");
}

/* Stops once `out` is longer than `limit`. */
static void write_on_one_line(buffer *out, const cJSON *value, size_t limit)
{
    if (cJSON_IsString(value)) {
        write_quoted(out, value->valuestring);
    } else if (cJSON_IsNumber(value)) {
        buffer_add_milli(out, llround(value->valuedouble * MILLI));
    } else if (cJSON_IsBool(value)) {
        buffer_add_text(out, cJSON_IsTrue(value) ? "true" : "false");
    } else {
        buffer_add_char(out, cJSON_IsArray(value) ? '[' : '{');
        for (const cJSON *item = value->child; item && out->length <= limit; item = item->next) {
            write_key(out, value, item);
            write_on_one_line(out, item, limit);
            buffer_add_text(out, item->next ? ", " : "");
        }
        buffer_add_char(out, cJSON_IsArray(value) ? ']' : '}');
    }
}

/* What is too long for a line gets one for each item, and numbers get ten to a line. */
void write_readably(buffer *out, const cJSON *value, int indent)
{
    size_t start = out->length, limit = start + LINE_BYTES - (size_t)indent;
    write_on_one_line(out, value, limit);
    if (!value->child || (indent && out->length <= limit))
        return;
    out->length = start + 1;
    int place = 0;
    for (const cJSON *item = value->child; item; item = item->next, place++) {
        if (cJSON_IsArray(value) && cJSON_IsNumber(item) && place % 10)
            buffer_add_char(out, ' ');
        else
            buffer_add_format(out, "\n%*s", indent + 2, "");
        write_key(out, value, item);
        write_readably(out, item, indent + 2);
        buffer_add_text(out, item->next ? "," : "");
    }
    buffer_add_format(out, "\n%*s%c", indent, "", cJSON_IsArray(value) ? ']' : '}');
}

bool check_pack_folder(const char *folder, buffer *problem)
{
    DIR *listing = opendir(folder);
    if (!listing && (errno != ENOENT || !*folder))
        buffer_add_format(problem, "cannot write to %s: %s", folder, strerror(errno));
    for (struct dirent *entry; listing && !problem->length && (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            buffer_add_format(problem, "%s is not empty; name a new folder for the pack", folder);
    if (listing)
        closedir(listing);
    return !problem->length;
}

typedef struct pack_writer {
    conversion *work;
    const char *folder;
    buffer made; /* of const char *: every file and folder, oldest first */
    buffer *problem;
} pack_writer;

static void fail(pack_writer *writer, const char *verb, const char *path, int error)
{
    if (!writer->problem->length)
        buffer_add_format(writer->problem, "cannot %s %s: %s", verb, path, strerror(error));
}

static void write_file(pack_writer *writer, const char *inner, span bytes)
{
    const char *path = formatted(writer->work, "%s/%s", writer->folder, inner);
    for (const char *slash = path; !writer->problem->length && (slash = strchr(slash + 1, '/'));) {
        const char *folder = arena_copy(&writer->work->arena, path, (size_t)(slash - path));
        if (mkdir(folder, 0777) == 0)
            buffer_add(&writer->made, &folder, sizeof folder);
        else if (errno != EEXIST)
            fail(writer, "make", folder, errno);
    }
    FILE *file = writer->problem->length ? NULL : fopen(path, "wbx");
    if (file)
        buffer_add(&writer->made, &path, sizeof path);
    bool is_written = file && fwrite(bytes.data, 1, bytes.length, file) == bytes.length;
    if ((file && fclose(file) != 0) || !is_written)
        fail(writer, "write", path, errno);
}

static void write_json(pack_writer *writer, const char *inner, const cJSON *value)
{
    buffer text = {0};
    write_readably(&text, value, 0);
    buffer_add_char(&text, '\n');
    if (text.length > (size_t)PACK_MAX_FILE_MIB << 20)
        fail(writer, "write", inner, EFBIG);
    else if (value->child)
        write_file(writer, inner, buffer_span(&text));
    buffer_free(&text);
}

static void copy_pictures(pack_writer *writer)
{
    const buffer *pictures = &writer->work->pictures;
    const picture_copy *all = (const picture_copy *)pictures->data;
    for (size_t at = 0; at < pictures->length / sizeof *all; at++) {
        if (!all[at].to)
            continue;
        buffer bytes = {0};
        int error = read_up_to(all[at].from, &bytes, (size_t)PACK_MAX_PICTURE_MIB << 20);
        if (error)
            fail(writer, "read", all[at].from, error);
        else
            write_file(writer, all[at].to, buffer_span(&bytes));
        buffer_free(&bytes);
    }
}

bool write_pack(conversion *work, const char *folder, buffer *problem)
{
    pack_writer writer = {work, folder, {0}, problem};
    const char *language = json_get_text(work->settings, "language");
    buffer page = {0};
    report_write_page(work, &page);
    write_file(&writer, "IMPORT.md", buffer_span(&page));
    for (pack_file file = 0; file < FILE_COUNT; file++)
        write_json(&writer, pack_file_paths[file], work->files[file]);
    write_json(&writer, formatted(work, "locales/%s.json", language), work->terms);
    if (strcmp(language, "en") != 0)
        write_json(&writer, "locales/en.json", work->terms);
    copy_pictures(&writer);
    write_json(&writer, "pack.json", work->settings);
    for (size_t at = writer.made.length / sizeof(const char *); problem->length && at-- > 0;)
        remove(((const char **)writer.made.data)[at]);
    buffer_free(&writer.made);
    buffer_free(&page);
    return !problem->length;
}
