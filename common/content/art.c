/* The pictures of the layers' art/ folders. They are held in memory, so serving one reads no file.
 */
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "common/content/file_names.h"
#include "common/content/loader.h"

static const char art_prefix[] = "art/";

typedef struct picture {
    art_file file;
    const char *key;
    uint32_t layer;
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
                         path_key(&storage->arena, path),
                         loader->found.origin.layer,
                         picture_count(storage)};
        buffer_add(&storage->art, &added, sizeof added);
    }
}

/* Of one key's pictures, the last layer's come first. */
static int by_key(const void *left_item, const void *right_item)
{
    const picture *left = left_item, *right = right_item;
    int order = strcmp(left->key, right->key);
    if (order)
        return order;
    return left->order > right->order ? -1 : 1;
}

void index_art(pack_storage *storage)
{
    if (picture_count(storage))
        qsort(storage->art.data, picture_count(storage), sizeof(picture), by_key);
}

static const picture *first_with_key(const pack_storage *storage, const char *key)
{
    const picture *pictures = (const picture *)storage->art.data;
    size_t low = 0, high = picture_count(storage);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(pictures[middle].key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < picture_count(storage) && !strcmp(pictures[low].key, key) ? &pictures[low] : NULL;
}

const art_file *pack_find_art(const pack *pack, const char *path)
{
    arena room = {0};
    const picture *found = first_with_key(pack->storage, path_key(&room, path));
    arena_free(&room);
    if (!found)
        return NULL;
    /* On Linux, one layer may hold both a.png and A.png. */
    const picture *end = (const picture *)pack->storage->art.data + picture_count(pack->storage);
    for (const picture *twin = found;
         twin < end && twin->layer == found->layer && !strcmp(twin->key, found->key); twin++)
        if (strcmp(twin->file.path, path) == 0)
            return &twin->file;
    return &found->file;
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

/* The part under art/, or NULL. */
static const char *inner_path(loader *loader, const char *written, bool implies_art)
{
    const char *path = plain_path(&loader->scratch, written);
    if (strncmp(path, "../", 3) == 0 || strstr(path, "/../"))
        return NULL;
    if (strncasecmp(path, art_prefix, strlen(art_prefix)) == 0)
        return path + strlen(art_prefix);
    return implies_art && *path != '/' && !strchr(path, ':') ? path : NULL;
}

const char *check_picture(loader *loader, const node *value, bool implies_art)
{
    const char *inner = inner_path(loader, value->text, implies_art);
    bool is_checked = !loader->stored.data && !loader->is_replaced;
    if (is_checked && !inner)
        diagnose_warning(&loader->found, value,
                         "%s is outside art/; write a path like \"art/lich.png\"",
                         excerpt_of_value(value).text);
    else if (is_checked && !pack_find_art(&loader->storage->pack, inner))
        warn_of_missing(loader, value, inner);
    if (!inner)
        return NULL;
    size_t size = sizeof art_prefix + strlen(inner);
    char *path = arena_alloc(&loader->scratch, size);
    snprintf(path, size, "%s%s", art_prefix, inner);
    return path;
}
