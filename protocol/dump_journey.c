#include "protocol/dump_journey.h"

#include "common/combat/party.h"
#include "common/text/json_write.h"

static void add_named(buffer *out, const language *language, const char *sentence, const char *name)
{
    add_sentence(out, language, sentence, &(placeholder){"name", translate(language, name), 0}, 1);
}

static void add_rest(buffer *out, const language *language, milli percent)
{
    buffer number = {0};
    buffer_add_milli(&number, percent);
    add_sentence(out, language,
                 percent < MILLI_100_PERCENT
                     ? TEXT("Every hero regains {percent} % of its {HP} and {SP}.")
                     : TEXT("Every hero regains all its {HP} and {SP}."),
                 &(placeholder){"percent", buffer_text(&number), 0}, 1);
    buffer_free(&number);
}

static void add_description(buffer *out, const journey_view *view, const journey_choice *choice)
{
    static const char *const fights[] = {[OFFER_FIGHT] = TEXT("A fight."),
                                         [OFFER_ELITE] = TEXT("A harder fight."),
                                         [OFFER_BOSS] = TEXT("A boss.")};
    const pack *pack = view->journey->pack;
    const language *language = view->language;
    if (choice->kind == OFFER_BOON) {
        buffer_add_text(out, translate(language, pack->properties[choice->boon].description));
    } else if (choice->kind == OFFER_TREASURE) {
        buffer_add_text(out, translate(language, pack->items[choice->item].description));
    } else if (choice->kind == OFFER_REST) {
        add_rest(out, language, journey_offer(view->journey, choice)->percent);
    } else {
        const char *own = pack->encounters[choice->encounter].description;
        buffer_add_text(out, translate(language, *own ? own : fights[choice->kind]));
        if (choice->item != PACK_NONE) {
            buffer_add_char(out, ' ');
            add_named(out, language, TEXT("The prize: {name}."), pack->items[choice->item].name);
        }
    }
}

static void write_first_foes(buffer *out, const char *key, const pack *pack, pack_index encounter,
                             int count)
{
    json_list(out, key);
    for (int i = 0; i < count; i++)
        json_string(out, NULL,
                    pack->creatures[pack->encounters[encounter].enemies.entries[i]].name);
    json_end_list(out);
}

void dump_foes(buffer *out, const char *key, const party *party, pack_index encounter)
{
    const pack *pack = party->pack;
    int count = encounter == PACK_NONE ? 0 : party_foe_count(party, &pack->encounters[encounter]);
    write_first_foes(out, key, pack, encounter, count);
}

static const struct {
    const char *word, *in_time, *timed_out;
} settlements[SETTLEMENT_COUNT] = {
    [SETTLED_BY_AGREEMENT] = {"agreement", TEXT("The party chose {name}."),
                              TEXT("Time ran out. Those who voted chose {name}.")},
    [SETTLED_BY_MAJORITY] = {"majority", TEXT("Most votes went to {name}."),
                             TEXT("Time ran out. Most votes went to {name}.")},
    [SETTLED_BY_HOST] = {"host", TEXT("The vote was tied, and the host chose {name}."),
                         TEXT("Time ran out on a tie, and the host chose {name}.")},
    [SETTLED_BY_ORDER] = {"order", TEXT("The vote was tied, so the party takes the first: {name}."),
                          TEXT("Time ran out on a tie, so the party takes the first: {name}.")},
    [SETTLED_BY_DEFAULT] = {"order", NULL,
                            TEXT("Nobody voted in time, so the party takes the first: {name}.")},
};

static const char *last_choice_name(const journey *journey)
{
    return journey_choice_name(journey->pack, &journey->route[journey->taken - 1]);
}

void add_settlement(buffer *out, const language *language, const journey *journey)
{
    const char *in_time = settlements[journey->settled_by].in_time;
    add_named(out, language,
              in_time && !journey->timed_out ? in_time : settlements[journey->settled_by].timed_out,
              last_choice_name(journey));
}

static void write_vote(buffer *out, const journey_view *view)
{
    const journey *journey = view->journey;
    json_int(out, "deadline", journey->deadline_ms);
    json_list(out, "awaited");
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (view->awaited_voters >> seat & 1)
            json_int(out, NULL, seat);
    json_end_list(out);
    if (journey->settled_by == SETTLED_UNKNOWN)
        return;
    json_object(out, "settled");
    json_int(out, "stop", journey->taken);
    json_string(out, "name", last_choice_name(journey));
    json_word(out, "by", settlements[journey->settled_by].word);
    json_bool(out, "timedout", journey->timed_out);
    size_t text = json_begin_plain_text(out, "text");
    add_settlement(out, view->language, journey);
    json_end_plain_text(out, text);
    json_end_object(out);
}

static void write_choices(buffer *out, const journey_view *view, const dump_detail *detail)
{
    const journey *journey = view->journey;
    json_list(out, "choices");
    for (int i = 0; i < journey->choice_count; i++) {
        const journey_choice *choice = &journey->choices[i];
        json_object(out, NULL);
        json_word(out, "kind", offer_kind_name(choice->kind));
        json_string(out, "name", journey_choice_name(journey->pack, choice));
        buffer description = {0};
        add_description(&description, view, choice);
        write_description(out, buffer_text(&description), detail->description_characters);
        buffer_free(&description);
        dump_foes(out, "foes", view->party, choice->encounter);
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

static void add_news(buffer *out, const language *language, const pack *pack,
                     const journey_choice *last)
{
    if (last->kind == OFFER_REST)
        add_sentence(out, language, TEXT("The party rests and recovers."), NULL, 0);
    else if (last->kind == OFFER_BOON)
        add_named(out, language, TEXT("The party gains a boon: {name}."),
                  pack->properties[last->boon].name);
    else if (last->item != PACK_NONE)
        add_named(out, language,
                  last->is_left_behind ? TEXT("The bag is full, so {name} is left behind.")
                                       : TEXT("{name} goes into the bag."),
                  pack->items[last->item].name);
}

static void write_news(buffer *out, const language *language, const journey *journey)
{
    size_t start = json_begin_plain_text(out, "news");
    if (journey->taken && (journey->phase == JOURNEY_VOTING || journey->phase == JOURNEY_WON))
        add_news(out, language, journey->pack, &journey->route[journey->taken - 1]);
    json_end_plain_text(out, start);
}

static void write_boons(buffer *out, const journey *journey, const dump_detail *detail)
{
    json_list(out, "boons");
    for (int i = 0; i < journey->boons.count; i++) {
        const property_def *boon = &journey->pack->properties[journey->boons.properties[i]];
        json_object(out, NULL);
        json_string(out, "name", boon->name);
        write_description(out, boon->description, detail->description_characters);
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

void dump_journey(buffer *out, const journey_view *view, const dump_detail *detail)
{
    const journey *journey = view->journey;
    const party *party = view->party;
    if (!journey_exists(journey))
        return;
    const journey_def *definition = journey_definition(journey);
    bool is_running = journey_is_running(journey);
    json_object(out, "journey");
    json_string(out, "name", definition->name);
    write_description(out, definition->description, detail->description_characters);
    json_word(out, "difficulty", difficulty_name(journey->difficulty));
    json_int(out, "stop", journey->stop + 1);
    json_int(out, "stops", definition->stop_count);
    json_string(out, "place", place_of(&definition->stops[journey->stop]));
    write_choices(out, view, detail);
    write_vote(out, view);
    write_route(out, journey, detail);
    write_news(out, view->language, journey);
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
    pack_index next = is_running ? PACK_NONE : cleared_suggest(view->cleared, journey, &difficulty);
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

void dump_encounter_list(buffer *out, const pack *pack, size_t max_length)
{
    json_list(out, "encounters");
    for (uint32_t i = 0; i < pack->counts[PACK_ENCOUNTERS]; i++) {
        size_t start = out->length;
        json_object(out, NULL);
        json_string(out, "name", pack->encounters[i].name);
        json_int(out, "powerlevel", pack->encounters[i].powerlevel);
        write_first_foes(out, "foes", pack, (pack_index)i, pack->encounters[i].enemies.count);
        json_end_object(out);
        if (out->length >= max_length) {
            out->length = start;
            break;
        }
    }
    json_end_list(out);
}
