#include "server/rooms/index.h"

#include <stdlib.h>
#include <utlist.h>

#include "common/text/alloc.h"
#include "server/rooms/seats.h"

typedef struct keyed_seat {
    token_hash key;
    room *room; /* NULL while it is not in the table */
    UT_hash_handle hh;
} keyed_seat;

listing listing_of(const room *room)
{
    const room_state *state = &room->state;
    listing listing = {.players = seats_count_players(state),
                       .level = state->party.heroes[state->host].level,
                       .fighting = room_is_fighting(room),
                       .locked = state->locked || state->is_match};
    listing.open = listing.players < PARTY_SEATS && !listing.locked;
    memcpy(listing.code, room->code, sizeof listing.code);
    memcpy(listing.host, state->seats[state->host].name, sizeof listing.host);
    return listing;
}

static size_t place_in_list(const public_index *index, const char *code)
{
    size_t low = 0, high = index->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(index->by_code[middle]->code, code) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void set_in_list(room *room, bool in_list)
{
    public_index *index = &room->hub->index;
    if (room->entry.in_list == in_list)
        return;
    room->entry.in_list = in_list;
    if (index->count == index->capacity) {
        index->capacity = index->capacity * 2 + ROOMS_PER_PAGE;
        index->by_code =
            (struct room **)alloc_resize((void *)index->by_code, index->capacity * sizeof(void *));
    }
    size_t place = place_in_list(index, room->code);
    struct room **at = index->by_code + place;
    if (in_list) {
        memmove((void *)(at + 1), (void *)at, (index->count++ - place) * sizeof(void *));
        *at = room;
    } else {
        memmove((void *)at, (void *)(at + 1), (--index->count - place) * sizeof(void *));
    }
}

static void set_open_list(room *room, struct room **list)
{
    struct room **old = room->entry.open_list;
    if (old == list)
        return;
    if (old)
        DL_DELETE2(*old, room, entry.previous_open, entry.next_open);
    if (list)
        DL_APPEND2(*list, room, entry.previous_open, entry.next_open);
    room->entry.open_list = list;
}

static void set_key(room *room, int seat, const token_hash *key)
{
    public_index *index = &room->hub->index;
    if (!room->entry.keys && !hash_is_set(key))
        return;
    if (!room->entry.keys)
        room->entry.keys = alloc_zeroed(PARTY_SEATS, sizeof *room->entry.keys);
    keyed_seat *entry = &room->entry.keys[seat];
    if (memcmp(&entry->key, key, sizeof *key) == 0)
        return;
    if (entry->room)
        HASH_DEL(index->by_key, entry); // NOLINT(clang-analyzer-*): misreads uthash
    *entry = (keyed_seat){.key = *key, .room = hash_is_set(key) ? room : NULL};
    if (entry->room)
        HASH_ADD(hh, index->by_key, key, sizeof *key,
                 entry); // NOLINT(clang-analyzer-*): misreads uthash
}

void index_place(room *room)
{
    const index_entry *entry = &room->entry;
    /* A room that is still being created counts, so that players who come at the same moment meet.
     */
    bool is_open =
        entry->is_public && entry->listed.open && (room->members || !room->snapshot.length);
    set_in_list(room, entry->is_public && room->members);
    set_open_list(room, is_open ? &room->hub->index.open[entry->listed.fighting] : NULL);
}

void index_update(room *room)
{
    if (!room->state.is_public)
        return;
    room->entry.is_public = true;
    room->entry.listed = listing_of(room);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        set_key(room, seat, &room->state.seats[seat].identity.key);
    index_place(room);
}

void index_remove(room *room)
{
    room->entry.is_public = false;
    index_place(room);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        set_key(room, seat, &(token_hash){0});
    free(room->entry.keys);
    room->entry.keys = NULL;
}

room *index_find_key(public_index *index, const token_hash *key)
{
    keyed_seat *found;
    HASH_FIND(hh, index->by_key, key, sizeof *key, found);
    return found ? found->room : NULL;
}
