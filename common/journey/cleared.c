#include "common/journey/cleared.h"

/* `count` if it is not there. */
static int place_of(const cleared_journeys *cleared, const pack *pack, pack_index index)
{
    int place = 0;
    while (place < cleared->count &&
           pack_find(pack, PACK_JOURNEYS, cleared->list[place].name) != index)
        place++;
    return place;
}

void cleared_record(cleared_journeys *cleared, const journey *journey)
{
    if (journey->phase != JOURNEY_WON)
        return;
    int place = place_of(cleared, journey->pack, journey->index);
    if (place == CLEARED_MAX) {
        place = --cleared->count;
        memmove(cleared->list, cleared->list + 1, cleared->count * sizeof cleared->list[0]);
    }
    cleared_journey *entry = &cleared->list[place];
    if (place == cleared->count) {
        const char *name = journey_definition(journey)->name;
        *entry = (cleared_journey){0};
        memcpy(entry->name, name, strlen(name));
        cleared->count++;
    }
    if (journey->difficulty > entry->difficulty)
        entry->difficulty = (uint8_t)journey->difficulty;
}

journey_difficulty cleared_first_difficulty(const cleared_journeys *cleared)
{
    return cleared->count ? DIFFICULTY_NORMAL : DIFFICULTY_STORY;
}

pack_index cleared_suggest(const cleared_journeys *cleared, const journey *ended,
                           journey_difficulty *difficulty)
{
    const pack *pack = ended->pack;
    *difficulty = ended->difficulty;
    if (ended->phase != JOURNEY_WON)
        return ended->index;
    if (cleared->count == 1 && cleared->list[0].difficulty == DIFFICULTY_STORY) {
        *difficulty = DIFFICULTY_NORMAL;
        return ended->index;
    }
    for (uint32_t index = ended->index + 1U; index < pack->counts[PACK_JOURNEYS]; index++)
        if (place_of(cleared, pack, (pack_index)index) == cleared->count)
            return (pack_index)index;
    /* The party keeps its levels, so the latest journey is the one that still tests it. */
    for (uint32_t index = pack->counts[PACK_JOURNEYS]; index--;) {
        int place = place_of(cleared, pack, (pack_index)index);
        *difficulty =
            place < cleared->count ? cleared->list[place].difficulty + 1U : ended->difficulty;
        if (*difficulty < DIFFICULTY_COUNT)
            return (pack_index)index;
    }
    return PACK_NONE;
}

void save_cleared(buffer *out, const cleared_journeys *cleared)
{
    binary_put_int(out, CLEARED_SAVE_VERSION);
    binary_put_int(out, cleared->count);
    for (int i = 0; i < cleared->count; i++) {
        binary_put_text(out, cleared->list[i].name);
        binary_put_int(out, cleared->list[i].difficulty);
    }
}

bool restore_cleared(binary_reader *in, cleared_journeys *cleared)
{
    memset(cleared, 0, sizeof *cleared);
    binary_get_int(in, 1, CLEARED_SAVE_VERSION);
    cleared->count = (uint8_t)binary_get_int(in, 0, CLEARED_MAX);
    for (int i = 0; i < cleared->count; i++) {
        binary_get_text(in, cleared->list[i].name, sizeof cleared->list[i].name);
        cleared->list[i].difficulty = (uint8_t)binary_get_int(in, 0, DIFFICULTY_COUNT - 1);
    }
    return !in->failed;
}
