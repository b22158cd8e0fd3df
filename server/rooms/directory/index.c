#include "server/rooms/directory/index.h"

#include <stdlib.h>
#include <uthash.h>
#include <utlist.h>

#include "common/text/alloc.h"

typedef struct keyed_room {
    token_hash key;
    struct room *room;
    UT_hash_handle hh;
} keyed_room;

static size_t place_in_list(const public_index *index, const char *code)
{
    size_t low = 0, high = index->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(index->by_code[middle]->listed.code, code) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void set_in_list(public_index *index, index_entry *entry, bool in_list)
{
    if (entry->in_list == in_list)
        return;
    entry->in_list = in_list;
    if (index->count == index->capacity) {
        index->capacity = index->capacity * 2 + ROOMS_PER_PAGE;
        index->by_code =
            (index_entry **)alloc_resize((void *)index->by_code, index->capacity * sizeof(void *));
    }
    size_t place = place_in_list(index, entry->listed.code);
    index_entry **at = index->by_code + place;
    if (in_list) {
        memmove((void *)(at + 1), (void *)at, (index->count++ - place) * sizeof(void *));
        *at = entry;
    } else {
        memmove((void *)at, (void *)(at + 1), (--index->count - place) * sizeof(void *));
    }
}

static void set_open_list(index_entry *entry, index_entry **list)
{
    index_entry **old = entry->open_list;
    if (old == list)
        return;
    if (old)
        DL_DELETE2(*old, entry, previous_open, next_open);
    if (list)
        DL_APPEND2(*list, entry, previous_open, next_open);
    entry->open_list = list;
}

static bool has_keys(const index_entry *entry, const token_hash *keys, int count)
{
    bool are_same = entry->key_count == count;
    for (int i = 0; are_same && i < count; i++)
        are_same = memcmp(&entry->keys[i].key, &keys[i], sizeof *keys) == 0;
    return are_same;
}

// NOLINTBEGIN(clang-analyzer-*): misreads uthash
static void set_keys(public_index *index, index_entry *entry, const token_hash *keys, int count)
{
    if (has_keys(entry, keys, count))
        return;
    for (int i = 0; i < entry->key_count; i++)
        HASH_DEL(index->by_key, &entry->keys[i]);
    free(entry->keys);
    entry->keys = count ? alloc_zeroed((size_t)count, sizeof *entry->keys) : NULL;
    entry->key_count = count;
    for (int i = 0; i < count; i++) {
        keyed_room *keyed = &entry->keys[i];
        *keyed = (keyed_room){.key = keys[i], .room = entry->room};
        HASH_ADD(hh, index->by_key, key, sizeof keyed->key, keyed);
    }
}
// NOLINTEND(clang-analyzer-*)

void index_place(public_index *index, index_entry *entry, attendance attendance)
{
    bool is_open = entry->is_public && entry->listed.open && attendance != ROOM_DESERTED;
    set_in_list(index, entry, entry->is_public && attendance == ROOM_ATTENDED);
    set_open_list(entry, is_open ? &index->open[entry->listed.fighting] : NULL);
}

void index_update(public_index *index, index_entry *entry, const char *code,
                  const room_state *state, attendance attendance)
{
    if (!state->is_public) {
        index_remove(index, entry);
        return;
    }
    entry->is_public = true;
    entry->listed = listing_of(code, state);
    token_hash keys[PARTY_SEATS * SEAT_MAX_DEVICES];
    int count = 0;
    for (const seat *seat = state->seats; seat < state->seats + PARTY_SEATS; seat++)
        for (int i = 0; i < seat->device_count; i++)
            keys[count++] = seat->devices[i].key;
    set_keys(index, entry, keys, count);
    index_place(index, entry, attendance);
}

void index_remove(public_index *index, index_entry *entry)
{
    entry->is_public = false;
    index_place(index, entry, ROOM_DESERTED);
    set_keys(index, entry, NULL, 0);
}

struct room *index_find_key(public_index *index, const token_hash *key)
{
    keyed_room *found;
    HASH_FIND(hh, index->by_key, key, sizeof *key, found);
    return found ? found->room : NULL;
}
