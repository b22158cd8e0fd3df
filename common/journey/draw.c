#include "common/journey/draw.h"

#include <sodium.h>

enum { FOR_CHOICES = 'c', FOR_BATTLE = 'b' };

static void derive_seed(const journey *journey, uint8_t purpose, uint8_t seed[COMBAT_SEED_BYTES])
{
    const uint8_t label[] = {purpose, journey->stop};
    crypto_generichash(seed, COMBAT_SEED_BYTES, label, sizeof label, journey->seed,
                       sizeof journey->seed);
}

void draw_battle_seed(const journey *journey, uint8_t seed[COMBAT_SEED_BYTES])
{
    derive_seed(journey, FOR_BATTLE, seed);
}

static bool is_among(const journey_choice *choices, int count, pack_kind kind, pack_index entry)
{
    for (const journey_choice *choice = choices; choice < choices + count; choice++)
        if (entry == (kind == PACK_ENCOUNTERS ? choice->encounter
                      : kind == PACK_ITEMS    ? choice->item
                                              : choice->boon))
            return true;
    return false;
}

/* The lower the better: an entry that was taken earlier, or is on offer already, is drawn only when
 * the table has no other. */
static int staleness(const journey *journey, pack_kind kind, pack_index entry)
{
    return 2 * is_among(journey->choices, journey->choice_count, kind, entry) +
           is_among(journey->route, journey->taken, kind, entry);
}

/* A weighted draw among the freshest entries, which sees each entry once. */
typedef struct drawing {
    const journey *journey;
    combat_rng *rng;
    pack_kind kind;
    pack_index held;
    int staleness;
    uint64_t weights;
} drawing;

static void enter(drawing *drawing, pack_index entry, milli weight)
{
    int stale = staleness(drawing->journey, drawing->kind, entry);
    if (weight <= 0 || (drawing->weights && stale > drawing->staleness))
        return;
    if (stale < drawing->staleness)
        drawing->weights = 0;
    drawing->staleness = stale;
    drawing->weights += (uint64_t)weight;
    if (rng_below(drawing->rng, drawing->weights) < (uint64_t)weight)
        drawing->held = entry;
}

/* PACK_NONE from an empty table. */
static pack_index draw_from(const journey *journey, combat_rng *rng, pack_kind kind,
                            index_list table)
{
    drawing drawing = {journey, rng, kind, .held = PACK_NONE};
    for (int i = 0; i < table.count; i++)
        enter(&drawing, table.entries[i], 1);
    return drawing.held;
}

static pack_index draw_encounter(const journey *journey, combat_rng *rng, const offer_def *offer)
{
    if (offer->powerlevel < 0)
        return draw_from(journey, rng, PACK_ENCOUNTERS, offer->encounters);
    const pack *pack = journey->pack;
    drawing drawing = {journey, rng, PACK_ENCOUNTERS, .held = PACK_NONE};
    for (uint32_t i = 0; i < pack->counts[PACK_ENCOUNTERS]; i++)
        if (pack->encounters[i].powerlevel == offer->powerlevel)
            enter(&drawing, (pack_index)i, pack->encounters[i].weight);
    return drawing.held;
}

static void add_choice(journey *journey, combat_rng *rng, const stop_def *stop, int place)
{
    const offer_def *offer = &stop->offers[place];
    journey_choice choice = {.kind = offer->kind, .offer = (uint8_t)place};
    choice.encounter = draw_encounter(journey, rng, offer);
    choice.item = draw_from(journey, rng, PACK_ITEMS, offer->loot);
    choice.boon = draw_from(journey, rng, PACK_PROPERTIES, offer->boons);
    /* A boon is worth nothing twice, but a stop must offer something. */
    if (choice.boon == PACK_NONE || !staleness(journey, PACK_PROPERTIES, choice.boon) ||
        !journey->choice_count)
        journey->choices[journey->choice_count++] = choice;
}

void draw_choices(journey *journey)
{
    combat_rng rng = {0};
    derive_seed(journey, FOR_CHOICES, rng.seed);
    const stop_def *stop = &journey_definition(journey)->stops[journey->stop];
    journey->choice_count = 0;
    /* Each set of offers is equally likely, and keeps the pack's order. */
    for (int place = 0; place < stop->offer_count; place++)
        if (rng_below(&rng, (uint64_t)(stop->offer_count - place)) <
            (uint64_t)(JOURNEY_MAX_CHOICES - journey->choice_count))
            add_choice(journey, &rng, stop, place);
}
