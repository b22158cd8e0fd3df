#include "protocol/dump_journey.h"

#include "common/combat/party.h"
#include "common/text/json_write.h"

static void add_description(buffer *out, const journey *journey, const journey_choice *choice)
{
    static const char *const fights[] = {
        [OFFER_FIGHT] = "A fight.", [OFFER_ELITE] = "A harder fight.", [OFFER_BOSS] = "A boss."};
    const pack *pack = journey->pack;
    if (choice->kind == OFFER_BOON) {
        buffer_add_text(out, pack->properties[choice->boon].description);
    } else if (choice->kind == OFFER_TREASURE) {
        buffer_add_text(out, pack->items[choice->item].description);
    } else if (choice->kind == OFFER_REST) {
        milli percent = journey_offer(journey, choice)->percent;
        buffer_add_text(out, "Every hero regains ");
        if (percent < MILLI_100_PERCENT)
            buffer_add_milli(out, percent);
        buffer_add_text(out, percent < MILLI_100_PERCENT ? " % of its HP and SP."
                                                         : "all its HP and SP.");
    } else {
        const char *own = pack->encounters[choice->encounter].description;
        buffer_add_text(out, *own ? own : fights[choice->kind]);
        if (choice->item != PACK_NONE)
            buffer_add_format(out, " The prize: %s.", pack->items[choice->item].name);
    }
}

static void write_foes(buffer *out, const party *party, const pack *pack, pack_index encounter)
{
    json_list(out, "foes");
    int count = encounter == PACK_NONE ? 0 : party_foe_count(party, &pack->encounters[encounter]);
    for (int i = 0; i < count; i++)
        json_string(out, NULL,
                    pack->creatures[pack->encounters[encounter].enemies.entries[i]].name);
    json_end_list(out);
}

static void write_choices(buffer *out, const journey *journey, const party *party,
                          const dump_detail *detail)
{
    json_list(out, "choices");
    for (int i = 0; i < journey->choice_count; i++) {
        const journey_choice *choice = &journey->choices[i];
        json_object(out, NULL);
        json_word(out, "kind", offer_kind_name(choice->kind));
        json_string(out, "name", journey_choice_name(journey->pack, choice));
        buffer description = {0};
        add_description(&description, journey, choice);
        write_description(out, buffer_text(&description), detail);
        buffer_free(&description);
        write_foes(out, party, journey->pack, choice->encounter);
        json_list(out, "votes");
        for (int seat = 0; seat < PARTY_SEATS; seat++)
            if (journey->votes[seat] == i)
                json_int(out, NULL, seat);
        json_end_list(out);
        json_end_object(out);
    }
    json_end_list(out);
}

static const char *place_of(const stop_def *stop)
{
    return stop->name ? stop->name : "";
}

static void write_kinds(buffer *out, const stop_def *stop)
{
    unsigned written = 0;
    json_list(out, "kinds");
    for (const offer_def *offer = stop->offers; offer < stop->offers + stop->offer_count; offer++) {
        if (!(written >> offer->kind & 1))
            json_word(out, NULL, offer_kind_name(offer->kind));
        written |= 1U << offer->kind;
    }
    json_end_list(out);
}

static void write_route(buffer *out, const journey *journey, const dump_detail *detail)
{
    /* The map loses its names when the message is short of room for the bag. */
    bool has_names = detail->items == full_detail.items;
    const journey_def *definition = journey_definition(journey);
    json_list(out, "route");
    for (int i = 0; i < definition->stop_count; i++) {
        const journey_choice *taken = i < journey->taken ? &journey->route[i] : NULL;
        json_object(out, NULL);
        json_string(out, "place", has_names ? place_of(&definition->stops[i]) : "");
        write_kinds(out, &definition->stops[i]);
        json_word(out, "kind", taken ? offer_kind_name(taken->kind) : "");
        json_string(out, "name",
                    taken && has_names ? journey_choice_name(journey->pack, taken) : "");
        json_end_object(out);
    }
    json_end_list(out);
}

static void add_news(buffer *out, const pack *pack, const journey_choice *last)
{
    if (last->kind == OFFER_REST)
        buffer_add_text(out, "The party rests and recovers.");
    else if (last->kind == OFFER_BOON)
        buffer_add_format(out, "The party gains a boon: %s.", pack->properties[last->boon].name);
    else if (last->item != PACK_NONE)
        buffer_add_format(out,
                          last->is_left_behind ? "The bag is full, so %s is left behind."
                                               : "%s goes into the bag.",
                          pack->items[last->item].name);
}

static void write_news(buffer *out, const journey *journey)
{
    size_t start = json_begin_plain_text(out, "news");
    if (journey->taken && (journey->phase == JOURNEY_VOTING || journey->phase == JOURNEY_WON))
        add_news(out, journey->pack, &journey->route[journey->taken - 1]);
    json_end_plain_text(out, start);
}

static void write_boons(buffer *out, const journey *journey, const dump_detail *detail)
{
    json_list(out, "boons");
    for (int i = 0; i < journey->boons.count; i++) {
        const property_def *boon = &journey->pack->properties[journey->boons.properties[i]];
        json_object(out, NULL);
        json_string(out, "name", boon->name);
        write_description(out, boon->description, detail);
        json_end_object(out);
    }
    json_end_list(out);
}

static void write_gauges(buffer *out, const journey *journey, const party *party, int seat)
{
    hero_gauges gauges = journey_gauges(journey, party, seat);
    json_int(out, "hp", gauges.hp);
    json_int(out, "maxhp", gauges.max_hp);
    json_int(out, "sp", gauges.sp);
    json_int(out, "maxsp", gauges.max_sp);
}

static void write_tally(buffer *out, const seat_tally *tally)
{
    json_int(out, "damage", tally->damage);
    json_int(out, "healing", tally->healing);
    json_int(out, "taken", tally->taken);
    json_int(out, "knockdowns", tally->knockdowns);
    json_int(out, "eliminations", tally->eliminations);
    json_int(out, "batons", tally->batons);
    json_int(out, "allouts", tally->all_outs);
}

static void write_seats(buffer *out, const journey *journey, const party *party, bool as_tallies)
{
    json_list(out, as_tallies ? "tallies" : "heroes");
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        if (party->heroes[seat].creature == PACK_NONE)
            continue;
        json_object(out, NULL);
        json_int(out, "seat", seat);
        if (as_tallies)
            write_tally(out, &journey->tallies[seat]);
        else
            write_gauges(out, journey, party, seat);
        json_end_object(out);
    }
    json_end_list(out);
}

static void write_result(buffer *out, const char *key, const char *name,
                         journey_difficulty difficulty)
{
    json_object(out, key);
    json_string(out, "name", name);
    json_word(out, "difficulty", difficulty_name(difficulty));
    json_end_object(out);
}

void dump_journey(buffer *out, const journey *journey, const party *party,
                  const cleared_journeys *cleared, const dump_detail *detail)
{
    if (!journey_exists(journey))
        return;
    const journey_def *definition = journey_definition(journey);
    bool is_running = journey_is_running(journey);
    json_object(out, "journey");
    json_string(out, "name", definition->name);
    write_description(out, definition->description, detail);
    json_word(out, "difficulty", difficulty_name(journey->difficulty));
    json_int(out, "stop", journey->stop + 1);
    json_int(out, "stops", definition->stop_count);
    json_string(out, "place", place_of(&definition->stops[journey->stop]));
    write_choices(out, journey, party, detail);
    json_int(out, "deadline", journey->deadline_ms);
    write_route(out, journey, detail);
    write_news(out, journey);
    write_boons(out, journey, detail);
    write_seats(out, journey, party, false);
    json_bool(out, "ownsbattle", journey->owns_battle);
    json_word(out, "outcome",
              is_running                      ? ""
              : journey->phase == JOURNEY_WON ? "victory"
                                              : "defeat");
    json_bool(out, "abandoned", journey->phase == JOURNEY_ABANDONED);
    write_seats(out, journey, party, true);
    journey_difficulty difficulty;
    pack_index next = is_running ? PACK_NONE : cleared_suggest(cleared, journey, &difficulty);
    if (next != PACK_NONE)
        write_result(out, "next", journey->pack->journeys[next].name, difficulty);
    json_end_object(out);
}

void dump_cleared(buffer *out, const cleared_journeys *cleared)
{
    json_list(out, "cleared");
    for (int i = 0; i < cleared->count; i++)
        write_result(out, NULL, cleared->list[i].name, cleared->list[i].difficulty);
    json_end_list(out);
}

void dump_journey_list(buffer *out, const pack *pack, size_t max_length)
{
    json_list(out, "journeys");
    for (uint32_t i = 0; i < pack->counts[PACK_JOURNEYS]; i++) {
        size_t start = out->length;
        json_object(out, NULL);
        json_string(out, "name", pack->journeys[i].name);
        json_string(out, "description", pack->journeys[i].description);
        json_int(out, "level", pack->journeys[i].level);
        json_int(out, "stops", pack->journeys[i].stop_count);
        json_end_object(out);
        if (out->length >= max_length) {
            out->length = start;
            break;
        }
    }
    json_end_list(out);
}
