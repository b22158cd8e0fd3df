#include "common/content/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/content/file_names.h"

const char *top_name_of(int holds)
{
    if (holds >= 0)
        return pack_kinds[holds].folder;
    return holds == HOLDS_SETTINGS ? "pack.json" : holds == HOLDS_ART ? "art" : "locales";
}

void enter_file(loader *loader, const char *path)
{
    loader->found.origin.file = path;
    loader->found.origin.file_order++;
}

void report_system_error(loader *loader, const char *path, int code)
{
    enter_file(loader, path);
    diagnose_error(&loader->found, NULL, "cannot be read: %s", strerror(code));
}

void skip_with_warning(loader *loader, const char *path, const char *reason)
{
    enter_file(loader, path);
    diagnose_warning(&loader->found, NULL, "skipped: %s", reason);
}

/* Stops past the limit, since the size that a file claims need not be true. */
static int read_bytes(int descriptor, buffer *bytes, size_t limit)
{
    enum { CHUNK = 64 * 1024 };
    while (bytes->length <= limit) {
        ssize_t got = read(descriptor, buffer_reserve(bytes, CHUNK), CHUNK);
        if (got > 0)
            bytes->length += (size_t)got;
        else if (got == 0 || errno != EINTR)
            return got ? errno : 0;
    }
    return 0;
}

int read_up_to(const char *path, buffer *bytes, size_t limit)
{
    bytes->length = 0;
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0)
        return errno;
    int code = read_bytes(descriptor, bytes, limit);
    close(descriptor);
    return code;
}

static bool read_disk_file(loader *loader, const char *path, buffer *bytes)
{
    const size_t limit = (size_t)PACK_MAX_FILE_MIB * MIB;
    int code = read_up_to(path, bytes, limit);
    loader->bytes += bytes->length;
    size_t errors = loader->found.errors;
    if (code)
        report_system_error(loader, path, code);
    if (bytes->length > limit)
        diagnose_error(&loader->found, NULL, "the file is too large; the limit is %d MiB",
                       PACK_MAX_FILE_MIB);
    if (loader->bytes > (size_t)PACK_MAX_TOTAL_MIB * MIB) {
        diagnose_error(&loader->found, NULL, "the files are too large in all; the limit is %d MiB",
                       PACK_MAX_TOTAL_MIB);
        loader->gave_up = true;
    }
    return loader->found.errors == errors;
}

/* A picture that cannot be had is only a warning, since the drawn one stands in. */
static void read_picture(loader *loader, const listed_file *file, buffer *room)
{
    int code = read_up_to(file->path, room, (size_t)PACK_MAX_PICTURE_MIB * MIB);
    if (code)
        skip_with_warning(loader, file->path, strerror(code));
    else
        add_picture(loader, file->inner, buffer_span(room));
}

static void read_listed_file(loader *loader, const listed_file *file, buffer *room)
{
    enter_file(loader, file->path);
    if (file->holds == HOLDS_ART) {
        read_picture(loader, file, room);
        return;
    }
    if (!file->embedded.data && !read_disk_file(loader, file->path, room))
        return;
    span bytes = file->embedded.data ? file->embedded : buffer_span(room);
    if (file->holds == PACK_SCRIPTS) {
        add_script_file(loader, composed_text(&loader->scratch, file->inner), bytes);
    } else if (file->holds == HOLDS_LOCALES) {
        add_locale_file(loader, file->inner, bytes);
    } else if (file->holds != HOLDS_SETTINGS) {
        add_entry_file(loader, (pack_kind)file->holds, bytes);
    } else {
        const node *root = parse_whole_file(loader, bytes);
        if (root)
            add_settings(loader, root);
    }
}

/* pack.json goes first, so that a newer format is refused before its files confuse the reader. */
static int by_path(const void *left_item, const void *right_item)
{
    const listed_file *left = left_item, *right = right_item;
    int order = (right->holds == HOLDS_SETTINGS) - (left->holds == HOLDS_SETTINGS);
    if (!order && left->holds == right->holds)
        order = strcmp(left->inner, right->inner);
    else if (!order)
        order = strcmp(top_name_of(left->holds), top_name_of(right->holds));
    return order ? order : strcmp(left->path, right->path);
}

void read_listed_files(loader *loader, buffer *listed)
{
    listed_file *files = (listed_file *)listed->data;
    size_t count = listed->length / sizeof *files;
    if (count)
        qsort(files, count, sizeof *files, by_path);
    buffer room = {0};
    for (size_t i = 0; i < count && !loader->gave_up; i++)
        read_listed_file(loader, &files[i], &room);
    buffer_free(&room);
    buffer_free(listed);
}
