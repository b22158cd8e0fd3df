#include "client/link/apply_patch.h"

#include <stdlib.h>

/* Bounds how deep patch after patch can make a document. */
enum { MAX_PATH_STEPS = 32 };

/* Unescapes the step that `path` starts with, and gives the rest. */
static const char *take_step(const char *path, buffer *key)
{
    key->length = 0;
    for (path++; *path && *path != '/'; path++) {
        if (*path == '~' && path[1])
            buffer_add_char(key, *++path == '1' ? '/' : '~');
        else
            buffer_add_char(key, *path);
    }
    buffer_text(key);
    return path;
}

/* A position up to the list's length, or -1. */
static int position_in(const cJSON *list, const char *key)
{
    int length = cJSON_GetArraySize(list);
    char *end;
    long position = strtol(key, &end, 10);
    if (strcmp(key, "-") == 0)
        return length;
    return *key && !*end && position >= 0 && position <= length ? (int)position : -1;
}

static cJSON *child_of(const cJSON *parent, const char *key)
{
    return cJSON_IsArray(parent) ? cJSON_GetArrayItem(parent, position_in(parent, key))
                                 : cJSON_GetObjectItemCaseSensitive(parent, key);
}

/* Debian 12's cJSON_InsertItemInArray refuses any place in the middle. */
static bool insert(cJSON *list, int position, cJSON *item)
{
    if (position < 0)
        return false;
    int later = cJSON_GetArraySize(list) - position;
    cJSON_AddItemToArray(list, item);
    for (cJSON *moved = cJSON_GetArrayItem(list, position), *next; later--; moved = next) {
        next = moved->next;
        cJSON_AddItemToArray(list, cJSON_DetachItemViaPointer(list, moved));
    }
    return true;
}

static bool change(cJSON *parent, const char *key, const char *op, const cJSON *value)
{
    cJSON *old = child_of(parent, key);
    if (strcmp(op, "remove") == 0) {
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, old));
        return old;
    }
    bool adds = strcmp(op, "add") == 0;
    if (!value || (!adds && (!old || strcmp(op, "replace") != 0)))
        return false;
    cJSON *copy = cJSON_Duplicate(value, true);
    bool placed;
    if (cJSON_IsObject(parent))
        placed = old ? cJSON_ReplaceItemInObjectCaseSensitive(parent, key, copy)
                     : cJSON_AddItemToObject(parent, key, copy);
    else if (adds)
        placed = cJSON_IsArray(parent) && insert(parent, position_in(parent, key), copy);
    else
        placed = cJSON_ReplaceItemViaPointer(parent, old, copy);
    if (!placed)
        cJSON_Delete(copy);
    return placed;
}

static bool apply(cJSON *parent, const cJSON *operation, buffer *key)
{
    const char *path = json_get_text(operation, "path");
    for (int steps = 0; parent && *path == '/' && steps < MAX_PATH_STEPS; steps++) {
        path = take_step(path, key);
        if (!*path)
            return change(parent, key->data, json_get_text(operation, "op"),
                          json_get(operation, "value"));
        parent = child_of(parent, key->data);
    }
    return false;
}

bool link_apply_patch(cJSON *document, const cJSON *operations)
{
    buffer key = {0};
    bool fits = cJSON_IsArray(operations);
    const cJSON *operation;
    cJSON_ArrayForEach (operation, operations)
        fits = fits && apply(document, operation, &key);
    buffer_free(&key);
    return fits;
}
