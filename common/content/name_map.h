/* A hash table whose keys compare as names do. A zeroed map is an empty one. */
#ifndef ONCEMORE_CONTENT_NAME_MAP_H
#define ONCEMORE_CONTENT_NAME_MAP_H

#include <stdint.h>

#include "common/content/arena.h"

typedef struct name_map {
    struct name_slot *slots;
    uint32_t count;
} name_map;

/* 0 for a name that has no value. Safe to call from several threads. */
uint32_t name_map_get(const name_map *map, const char *name);

/* Where the name's value is kept; a new name starts at 0. */
uint32_t *name_map_put(name_map *map, arena *arena, const char *name);

/* Numbers the distinct names from 1. */
uint32_t name_map_intern(name_map *map, arena *arena, const char *name);

/* Call before freeing the arena. */
void name_map_free(name_map *map);

#endif
