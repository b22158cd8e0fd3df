/* A journey as bytes, and moved between packs. It holds what was drawn, so it opens unchanged in a
 * release that draws differently. To add to it, raise JOURNEY_SAVE_VERSION and append. */
#include "common/journey/journey.h"
#include "common/text/alloc.h"

static void put_index(buffer *out, pack_index index)
{
    binary_put_int(out, index == PACK_NONE ? -1 : index);
}

static pack_index get_index(binary_reader *in, const pack *pack, pack_kind kind, bool required)
{
    return (pack_index)binary_get_int(in, required ? 0 : -1, (int64_t)pack->counts[kind] - 1);
}

static void put_choices(buffer *out, const journey_choice *choices, int count)
{
    binary_put_int(out, count);
    for (const journey_choice *choice = choices; choice < choices + count; choice++) {
        binary_put_int(out, choice->kind);
        binary_put_int(out, choice->offer);
        put_index(out, choice->encounter);
        put_index(out, choice->item);
        put_index(out, choice->boon);
        binary_put_int(out, choice->is_left_behind);
    }
}

static uint8_t get_choices(binary_reader *in, const pack *pack, journey_choice *choices, int most)
{
    uint8_t count = (uint8_t)binary_get_int(in, 0, most);
    for (journey_choice *choice = choices; choice < choices + count; choice++) {
        choice->kind = (offer_kind)binary_get_int(in, 0, OFFER_KIND_COUNT - 1);
        choice->offer = (uint8_t)binary_get_int(in, 0, PACK_MAX_OFFERS - 1);
        choice->encounter = get_index(in, pack, PACK_ENCOUNTERS, offer_is_fight(choice->kind));
        choice->item = get_index(in, pack, PACK_ITEMS, choice->kind == OFFER_TREASURE);
        choice->boon = get_index(in, pack, PACK_PROPERTIES, choice->kind == OFFER_BOON);
        choice->is_left_behind = binary_get_int(in, 0, 1);
    }
    return count;
}

#define SEAT_AMOUNTS(journey, seat)                                                                \
    {                                                                                              \
        &(journey)->wounds[seat].hp, &(journey)->wounds[seat].sp,                                  \
            &(journey)->tallies[seat].damage, &(journey)->tallies[seat].healing,                   \
            &(journey)->tallies[seat].taken, &(journey)->tallies[seat].knockdowns,                 \
            &(journey)->tallies[seat].eliminations, &(journey)->tallies[seat].batons,              \
            &(journey)->tallies[seat].all_outs                                                     \
    }

void save_journey(buffer *out, const journey *journey)
{
    binary_put_int(out, JOURNEY_SAVE_VERSION);
    put_index(out, journey->index);
    binary_put_int(out, journey->difficulty);
    buffer_add(out, journey->seed, sizeof journey->seed);
    binary_put_int(out, journey->phase);
    binary_put_int(out, journey->owns_battle);
    binary_put_int(out, journey->stop);
    put_choices(out, journey->route, journey->taken);
    put_choices(out, journey->choices, journey->choice_count);
    binary_put_int(out, journey->deadline_ms);
    binary_put_int(out, journey->boons.count);
    for (int i = 0; i < journey->boons.count; i++)
        put_index(out, journey->boons.properties[i]);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        const int32_t *amounts[] = SEAT_AMOUNTS(journey, seat);
        binary_put_int(out, journey->votes[seat]);
        for (size_t i = 0; i < COUNT_OF(amounts); i++)
            binary_put_int(out, *amounts[i]);
    }
    binary_put_int(out, journey->settled_by);
    binary_put_int(out, journey->timed_out);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        binary_put_int(out, journey->wounds[seat].max_hp);
        binary_put_int(out, journey->wounds[seat].max_sp);
    }
}

static void get_version_2(binary_reader *in, journey *journey)
{
    journey->settled_by =
        (settlement)binary_get_int(in, 0, journey->taken ? SETTLEMENT_COUNT - 1 : 0);
    journey->timed_out = binary_get_int(in, 0, 1);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        journey->wounds[seat].max_hp = (int32_t)binary_get_int(in, 0, INT32_MAX);
        journey->wounds[seat].max_sp = (int32_t)binary_get_int(in, 0, INT32_MAX);
    }
}

static bool is_coherent(const journey *journey)
{
    const journey_def *definition = journey_definition(journey);
    bool is_between_stops = journey->phase == JOURNEY_VOTING || journey->phase == JOURNEY_ABANDONED;
    if (journey->stop >= definition->stop_count ||
        journey_is_voting(journey) != (journey->choice_count > 0))
        return false;
    if (journey->taken != journey->stop + !is_between_stops &&
        !(journey->phase == JOURNEY_ABANDONED && journey->taken == journey->stop + 1))
        return false;
    const stop_def *stop = &definition->stops[journey->stop];
    for (const journey_choice *choice = journey->choices;
         choice < journey->choices + journey->choice_count; choice++)
        if (choice->offer >= stop->offer_count || stop->offers[choice->offer].kind != choice->kind)
            return false;
    return true;
}

bool restore_journey(binary_reader *in, const pack *pack, journey *journey)
{
    memset(journey, 0, sizeof *journey);
    journey->pack = pack;
    int64_t version = binary_get_int(in, 1, JOURNEY_SAVE_VERSION);
    journey->index = get_index(in, pack, PACK_JOURNEYS, true);
    journey->difficulty = (journey_difficulty)binary_get_int(in, 0, DIFFICULTY_COUNT - 1);
    binary_get_bytes(in, journey->seed, sizeof journey->seed);
    journey->phase = (journey_phase)binary_get_int(in, 0, JOURNEY_PHASE_COUNT - 1);
    journey->owns_battle = binary_get_int(in, 0, 1);
    journey->stop = (uint8_t)binary_get_int(in, 0, PACK_MAX_STOPS - 1);
    journey->taken = get_choices(in, pack, journey->route, PACK_MAX_STOPS);
    journey->choice_count = get_choices(in, pack, journey->choices, JOURNEY_MAX_CHOICES);
    journey->deadline_ms = binary_get_int(in, -1, INT64_MAX);
    journey->boons.count = (uint8_t)binary_get_int(in, 0, PACK_MAX_BOONS);
    for (int i = 0; i < journey->boons.count; i++)
        journey->boons.properties[i] = get_index(in, pack, PACK_PROPERTIES, true);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        int32_t *amounts[] = SEAT_AMOUNTS(journey, seat);
        journey->votes[seat] = (int8_t)binary_get_int(in, NO_VOTE, journey->choice_count - 1);
        for (size_t i = 0; i < COUNT_OF(amounts); i++)
            *amounts[i] = (int32_t)binary_get_int(in, 0, INT32_MAX);
    }
    if (version >= 2)
        get_version_2(in, journey);
    in->failed = in->failed || !is_coherent(journey);
    if (in->failed)
        memset(journey, 0, sizeof *journey);
    return !in->failed;
}

static bool move_entry(const pack *to, pack_kind kind, const char *name, pack_index *index)
{
    *index = pack_find(to, kind, name);
    return *index != PACK_NONE;
}

static bool move_choice(const pack *from, const pack *to, journey_choice *choice)
{
    return (choice->encounter == PACK_NONE ||
            move_entry(to, PACK_ENCOUNTERS, from->encounters[choice->encounter].name,
                       &choice->encounter)) &&
           (choice->item == PACK_NONE ||
            move_entry(to, PACK_ITEMS, from->items[choice->item].name, &choice->item)) &&
           (choice->boon == PACK_NONE ||
            move_entry(to, PACK_PROPERTIES, from->properties[choice->boon].name, &choice->boon));
}

void journey_move_to_pack(journey *journey, const pack *pack)
{
    if (!journey_exists(journey))
        return;
    const struct pack *from = journey->pack;
    bool fits =
        move_entry(pack, PACK_JOURNEYS, journey_definition(journey)->name, &journey->index) &&
        journey->stop < pack->journeys[journey->index].stop_count;
    for (int i = 0; fits && i < journey->taken; i++)
        fits = move_choice(from, pack, &journey->route[i]);
    for (pack_index *boon = journey->boons.properties;
         fits && boon < journey->boons.properties + journey->boons.count; boon++)
        fits = move_entry(pack, PACK_PROPERTIES, from->properties[*boon].name, boon);
    journey->pack = pack;
    if (!fits)
        memset(journey, 0, sizeof *journey);
}
