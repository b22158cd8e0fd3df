/* Journeys, their stops, and what a stop offers. */
#include <stdio.h>

#include "common/content/loader.h"

enum { MAX_TABLE = 64, ABSENT = -1, FEWEST_OFFERS = 2 };

enum {
    FIGHTS = 1 << OFFER_FIGHT | 1 << OFFER_ELITE | 1 << OFFER_BOSS,
    REST = 1 << OFFER_REST,
    TREASURE = 1 << OFFER_TREASURE,
    BOON = 1 << OFFER_BOON,
};

static const char *const offer_names[OFFER_KIND_COUNT] = {"fight", "elite",    "boss",
                                                          "rest",  "treasure", "boon"};
static const choices offer_choices = {CHOICES(offer_names)};
static const char *const difficulty_names[DIFFICULTY_COUNT] = {"story", "normal", "hard"};

const char *offer_kind_name(offer_kind kind)
{
    return (unsigned)kind < OFFER_KIND_COUNT ? offer_names[kind] : "";
}

const char *difficulty_name(journey_difficulty difficulty)
{
    return (unsigned)difficulty < DIFFICULTY_COUNT ? difficulty_names[difficulty] : "";
}

#define FOR(kinds, member) .only = (kinds), AT(offer_def, member)
#define TABLE_FOR(kinds, of, member) .only = (kinds), REFERENCES(of, MAX_TABLE, offer_def, member)

static const field offer_fields[] = {
    {"kind", CHOICE(offer_choices), .required = true, AT(offer_def, kind)},
    {"powerlevel", WHOLE(0, 10000), .fallback = ABSENT, FOR(FIGHTS, powerlevel)},
    {"encounters", TABLE_FOR(FIGHTS, PACK_ENCOUNTERS, encounters)},
    {"foeHp", FOE_FACTOR, FOR(FIGHTS, foes.hp)},
    {"foeDamage", FOE_FACTOR, FOR(FIGHTS, foes.damage)},
    {"rewardBonus", CHANCE, FOR(FIGHTS, reward_bonus)},
    {"loot", TABLE_FOR(FIGHTS, PACK_ITEMS, loot)},
    {"loot", .required = true, TABLE_FOR(TREASURE, PACK_ITEMS, loot)},
    {"percent", PERCENT, .fallback = 100, FOR(REST, percent)},
    {"boons", TABLE_FOR(BOON, PACK_PROPERTIES, boons)},
};

static void check_powerlevel(loader *loader, const record *record, int32_t powerlevel)
{
    const pack *pack = &loader->storage->pack;
    for (uint32_t i = 0; i < pack->counts[PACK_ENCOUNTERS]; i++)
        if (pack->encounters[i].powerlevel == powerlevel && pack->encounters[i].weight)
            return;
    if (!loader->is_replaced && !loader->shelves[PACK_ENCOUNTERS].unreadable.count)
        record_error(loader, record, "powerlevel", "no encounter of this powerlevel can be picked");
}

static void finish_offer(loader *loader, const record *record)
{
    offer_def *offer = record->target;
    bool has_powerlevel = record_given(record, "powerlevel");
    if (offer_is_fight(offer->kind) && has_powerlevel == (offer->encounters.count > 0))
        record_error(loader, record, "powerlevel",
                     has_powerlevel ? "give powerlevel or encounters, not both"
                                    : "give powerlevel or encounters");
    else if (offer->powerlevel != ABSENT)
        check_powerlevel(loader, record, offer->powerlevel);
    if (offer->kind == OFFER_BOON && !offer->boons.count)
        offer->boons = loader->draft->journey.boons;
    if (offer->kind == OFFER_BOON && !offer->boons.count)
        record_error(loader, record, "boons", "list the boons here or on the journey");
}

static const field_table offer_table = {"choice", FIELDS(offer_fields), .has_variants = true,
                                        .finish = finish_offer};

static const field stop_fields[] = {
    {"name", .type = VALUE_NAME, AT(stop_def, name)},
    {"choices", RECORD(offer_table), .required = true, LIST(PACK_MAX_OFFERS, stop_def, offer_count),
     ITEMS_AT(stop_def, offers, offer_def)},
};

static bool offers(const stop_def *stop, offer_kind kind)
{
    for (int i = 0; i < stop->offer_count; i++)
        if (stop->offers[i].kind == kind)
            return true;
    return false;
}

static void finish_stop(loader *loader, const record *record)
{
    const stop_def *stop = record->target;
    if (stop->offer_count && stop->offer_count < FEWEST_OFFERS && !offers(stop, OFFER_BOSS))
        record_warning(loader, record, "choices", "with one choice there is nothing to vote on");
}

static const field_table stop_table = {"stop", FIELDS(stop_fields), .finish = finish_stop};

/* The defaults differ by difficulty, so prepare_journey sets them. */
static const field difficulty_fields[] = {
    {"foeHp", DECIMAL(0, 10), AT(foe_scale, hp)},
    {"foeDamage", DECIMAL(0, 10), AT(foe_scale, damage)},
};
static const field_table difficulty_table = {"difficulty", FIELDS(difficulty_fields)};

#define DIFFICULTY(which) RECORD(difficulty_table), AT(journey_def, difficulties[which])

static const field journey_fields[] = {
    ENTRY_FIELDS(journey_def),
    {"level", WHOLE(1, MAX_LEVEL), .fallback = 1, AT(journey_def, level)},
    {"revivePercent", PERCENT, .fallback = 25, AT(journey_def, revive_percent)},
    {"story", DIFFICULTY(DIFFICULTY_STORY)},
    {"normal", DIFFICULTY(DIFFICULTY_NORMAL)},
    {"hard", DIFFICULTY(DIFFICULTY_HARD)},
    {"properties", REFERENCES(PACK_PROPERTIES, PACK_MAX_BOONS, journey_def, properties)},
    {"boons", REFERENCES(PACK_PROPERTIES, MAX_TABLE, journey_def, boons)},
    {"stops", RECORD(stop_table), .required = true, LIST(PACK_MAX_STOPS, journey_def, stop_count),
     ITEMS_AT(journey_def, stops, stop_def)},
};

static void prepare_journey(loader *loader, void *target)
{
    (void)loader;
    static const foe_scale defaults[DIFFICULTY_COUNT] = {{800, 700}, {MILLI, MILLI}, {1150, 1150}};
    memcpy(((journey_def *)target)->difficulties, defaults, sizeof defaults);
}

static void finish_journey(loader *loader, const record *record)
{
    const journey_def *journey = record->target;
    if (!journey->stop_count)
        return;
    const stop_def *last = &journey->stops[journey->stop_count - 1];
    for (int i = 0; i < last->offer_count; i++)
        if (last->offers[i].kind != OFFER_BOSS) {
            record_error(loader, record, "stops", "every choice of the last stop must be a boss");
            break;
        }
    int boon_stops = 0;
    for (int i = 0; i < journey->stop_count; i++)
        boon_stops += offers(&journey->stops[i], OFFER_BOON);
    if (boon_stops <= PACK_MAX_BOONS)
        return;
    char message[64];
    snprintf(message, sizeof message, "%d stops offer a boon; the limit is %d", boon_stops,
             PACK_MAX_BOONS);
    record_error(loader, record, "stops", message);
}

const field_table journey_table = {"journey", FIELDS(journey_fields), sizeof(journey_def),
                                   .prepare = prepare_journey, .finish = finish_journey};
