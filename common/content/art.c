/* The pictures of the layers' art/ folders. They are held in memory, so serving one reads no file.
 */
#include <stdio.h>
#include <stdlib.h>

#include "common/content/loader.h"

static const char art_prefix[] = "art/";

typedef struct picture {
    art_file file;
    size_t order;
} picture;

static size_t picture_count(const pack_storage *storage)
{
    return storage->art.length / sizeof(picture);
}

static bool has_at(span bytes, size_t offset, const char *signature)
{
    size_t length = strlen(signature);
    return bytes.length >= offset + length && memcmp(bytes.data + offset, signature, length) == 0;
}

static const char *media_type_of(span bytes)
{
    if (has_at(bytes, 0, "\x89PNG\r\n\x1A\n"))
        return "image/png";
    if (has_at(bytes, 0, "RIFF") && has_at(bytes, 8, "WEBP"))
        return "image/webp";
    return has_at(bytes, 0, "\xFF\xD8\xFF") ? "image/jpeg" : NULL;
}

void add_picture(loader *loader, const char *path, span bytes)
{
    pack_storage *storage = loader->storage;
    const char *media_type = media_type_of(bytes);
    if (bytes.length > (size_t)PACK_MAX_PICTURE_MIB * MIB) {
        diagnose_warning(&loader->found, NULL,
                         "skipped: the picture is too large; the limit is %d MiB",
                         PACK_MAX_PICTURE_MIB);
    } else if (!media_type) {
        diagnose_warning(&loader->found, NULL, "skipped: this is not a PNG, WebP or JPEG image");
    } else if (loader->art_bytes + bytes.length > (size_t)PACK_MAX_ART_MIB * MIB) {
        diagnose_warning(&loader->found, NULL,
                         "skipped: the pictures are too large in all; the limit is %d MiB",
                         PACK_MAX_ART_MIB);
    } else {
        loader->art_bytes += bytes.length;
        picture added = {{arena_text(&storage->arena, path), media_type,
                          arena_copy(&storage->arena, bytes.data, bytes.length), bytes.length},
                         picture_count(storage)};
        buffer_add(&storage->art, &added, sizeof added);
    }
}

static int by_path(const void *left, const void *right)
{
    return strcmp(((const picture *)left)->file.path, ((const picture *)right)->file.path);
}

static int by_path_then_order(const void *left, const void *right)
{
    int order = by_path(left, right);
    if (order)
        return order;
    return ((const picture *)left)->order < ((const picture *)right)->order ? -1 : 1;
}

void index_art(pack_storage *storage)
{
    picture *pictures = (picture *)storage->art.data;
    size_t count = picture_count(storage), kept = 0;
    if (count)
        qsort(pictures, count, sizeof *pictures, by_path_then_order);
    for (size_t i = 0; i < count; i++)
        if (i + 1 == count || by_path(&pictures[i], &pictures[i + 1]) != 0)
            pictures[kept++] = pictures[i];
    storage->art.length = kept * sizeof *pictures;
}

const art_file *pack_find_art(const pack *pack, const char *path)
{
    size_t count = picture_count(pack->storage);
    const picture wanted = {.file.path = path};
    return count ? bsearch(&wanted, pack->storage->art.data, count, sizeof wanted, by_path) : NULL;
}

static void warn_of_missing(loader *loader, const node *value, const char *path)
{
    const picture *pictures = (const picture *)loader->storage->art.data;
    suggestion search = suggestion_begin(path, &loader->suggestion_budget);
    for (size_t i = 0; i < picture_count(loader->storage); i++)
        if (!suggestion_offer(&search, pictures[i].file.path))
            break;
    char written[PACK_MAX_NAME_BYTES];
    if (search.best) {
        snprintf(written, sizeof written, "%s%s", art_prefix, search.best);
        search.best = written;
    }
    diagnose_warning(&loader->found, value,
                     "%s is missing, or is not a PNG, WebP or JPEG image that can be used%s",
                     excerpt_of_value(value).text, suggestion_end(&search).text);
}

void check_picture(loader *loader, const node *value)
{
    /* A plain word names one of the browser's drawings. */
    if (value->type != NODE_STRING || !strpbrk(value->text, "./\\") || loader->stored.data ||
        loader->is_replaced)
        return;
    bool has_prefix = strncmp(value->text, art_prefix, strlen(art_prefix)) == 0;
    const char *path = has_prefix ? value->text + strlen(art_prefix) : "";
    if (pack_find_art(&loader->storage->pack, path))
        return;
    size_t mark = field_enter(&loader->found, value->key);
    if (!has_prefix || strstr(value->text, "/../")) {
        diagnose_warning(&loader->found, value,
                         "%s is outside art/; write a path like \"art/lich.png\"",
                         excerpt_of_value(value).text);
    } else {
        warn_of_missing(loader, value, path);
    }
    field_leave(&loader->found, mark);
}
