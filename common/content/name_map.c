#include "common/content/name_map.h"

#include <uthash.h>

#include "common/text/utf8.h"

typedef struct name_slot {
    uint32_t value;
    UT_hash_handle hh;
} name_slot;

static name_slot *find_slot(const name_map *map, const char *name, buffer *folded)
{
    name_fold(folded, name);
    const char *key = buffer_text(folded);
    name_slot *slot;
    HASH_FIND(hh, map->slots, key, (unsigned)folded->length, slot);
    return slot;
}

uint32_t name_map_get(const name_map *map, const char *name)
{
    buffer folded = {0};
    const name_slot *slot = find_slot(map, name, &folded);
    buffer_free(&folded);
    return slot ? slot->value : 0;
}

uint32_t *name_map_put(name_map *map, arena *arena, const char *name)
{
    buffer folded = {0};
    name_slot *slot = find_slot(map, name, &folded);
    if (!slot) {
        slot = arena_alloc(arena, sizeof *slot);
        const char *key = arena_copy(arena, folded.data, folded.length);
        HASH_ADD_KEYPTR(hh, map->slots, key, (unsigned)folded.length, slot);
        map->count++;
    }
    buffer_free(&folded);
    return &slot->value;
}

uint32_t name_map_intern(name_map *map, arena *arena, const char *name)
{
    uint32_t *value = name_map_put(map, arena, name);
    if (!*value)
        *value = map->count;
    return *value;
}

void name_map_free(name_map *map)
{
    HASH_CLEAR(hh, map->slots);
    map->count = 0;
}
