#include "protocol/dump.h"

#include <sodium.h>

#include "common/combat/party.h"
#include "common/combat/party/spellbook.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "protocol/dump_journey.h"
#include "protocol/dump_parts.h"
#include "protocol/words.h"

enum {
    CLOSING_BYTES = 32,      /* an empty `turns` and the last braces */
    MIN_TURNS_BYTES = 12000, /* so that a message in the middle of a run holds a whole shot */
    PACK_VERSION_BYTES = 8,
    /* A message may grow with a bag or a list of spells that is longer than these. */
    USUAL_SPELLS = 32,
    BYTES_FOR_ONE_MORE = 500,
};

const dump_detail full_detail = {SIZE_MAX, PARTICIPANT_MAX_STATUSES, BAG_CAPACITY, NULL};

static const dump_detail *const details[] = {
    &full_detail,
    &(const dump_detail){80, PARTICIPANT_MAX_STATUSES, BAG_CAPACITY, NULL},
    &(const dump_detail){0, PARTICIPANT_MAX_STATUSES, BAG_CAPACITY, NULL},
    &(const dump_detail){0, 24, BAG_CAPACITY, NULL},
    &(const dump_detail){0, 8, BAG_CAPACITY, NULL},
    &(const dump_detail){0, 2, 16, NULL},
    &(const dump_detail){0, 0, 0, NULL},
};

void hash_seed(const uint8_t seed[COMBAT_SEED_BYTES], uint8_t hash[SEED_HASH_BYTES])
{
    crypto_generichash(hash, SEED_HASH_BYTES, seed, COMBAT_SEED_BYTES, NULL, 0);
}

/* The highest whose first level the party has reached, on average. */
static int32_t suggested_powerlevel(const party *party)
{
    int32_t levels = 0, heroes = 0;
    for (const hero *hero = party->heroes; hero < party->heroes + PARTY_SEATS; hero++) {
        if (hero->creature != PACK_NONE) {
            levels += hero->level;
            heroes++;
        }
    }
    const pack *pack = party->pack;
    int32_t span = pack->rules.levels.per_powerlevel;
    int32_t suited = ((heroes ? levels / heroes : 0) + span - 1) / span;
    int32_t best = pack->powerlevel_count ? pack->powerlevels[0] : -1;
    for (uint32_t i = 1; i < pack->powerlevel_count && pack->powerlevels[i] <= suited; i++)
        best = pack->powerlevels[i];
    return best;
}

static int32_t capped(bool is_given, int32_t given, int32_t maximum)
{
    return is_given && given >= 0 && given < maximum ? given : maximum;
}

/* As a match's hero will go in. */
static void write_vitals(buffer *out, const party *party, int seat)
{
    const hero_vitals *vitals = &party->heroes[seat].vitals;
    derived_values values;
    party_hero_values(party, seat, NULL, &values);
    json_object(out, "vitals");
    json_int(out, "hp", capped(vitals->given, vitals->hp, values.max_hp));
    json_int(out, "maxhp", values.max_hp);
    json_int(out, "sp", capped(vitals->given, vitals->sp, values.max_sp));
    json_int(out, "maxsp", values.max_sp);
    json_end_object(out);
}

typedef struct hero_source {
    pack_source in;
    int32_t level;
    pack_index creature, equipment[SLOT_COUNT];
} hero_source;

static void write_hero(buffer *out, const void *bytes)
{
    const hero_source *hero = bytes;
    const pack *pack = hero->in.pack;
    json_string(out, "hero", pack->creatures[hero->creature].name);
    json_int(out, "level", hero->level);
    json_int(out, "xpnext", level_xp_needed(pack, hero->creature, hero->level));
    write_equipment(out, pack, hero->equipment);
}

static void add_hero(buffer *out, const pack *pack, const hero *hero, memo *memo)
{
    MEMO_SOURCE(hero_source, source);
    source.in = source_of_pack(pack);
    source.level = hero->level;
    source.creature = hero->creature;
    memcpy(source.equipment, hero->equipment, sizeof source.equipment);
    memo_write(memo, out, write_hero, &source, sizeof source);
}

static void write_seat(buffer *out, const state_view *view, int seat, bool fighting)
{
    static const char *const presence_words[] = {"online", "away", "bot"};
    const hero *hero = &view->party->heroes[seat];
    json_object(out, NULL);
    json_int(out, "seat", seat);
    json_string(out, "name", view->seats[seat].name);
    add_hero(out, view->party->pack, hero, view->memo);
    json_int(out, "xp", hero->xp);
    json_word(out, "presence", presence_words[view->seats[seat].presence]);
    json_bool(out, "auto", view->seats[seat].automatic);
    json_bool(out, "paced", view->seats[seat].paced);
    json_int(out, "commander", view->seats[seat].commander);
    json_int(out, "occupant", view->seats[seat].occupant);
    if (view->is_match && !view->battle)
        write_vitals(out, view->party, seat);
    dice_view dice;
    if (!fighting && dice_view_of_seat(view->party, seat, view->now_ms, &dice))
        write_dice(out, &dice);
    json_end_object(out);
}

static void write_room(buffer *out, const state_view *view, bool fighting,
                       const dump_detail *detail)
{
    const party *party = view->party;
    json_object(out, "room");
    json_word(out, "code", view->code);
    json_word(out, "phase", fighting ? "battle" : "lobby");
    json_int(out, "host", view->host);
    json_int(out, "owner", view->owner);
    json_int(out, "claimat", fighting ? -1 : view->claim_at_ms);
    json_bool(out, "paused", view->paused);
    json_bool(out, "locked", view->locked);
    json_bool(out, "public", view->is_public);
    json_bool(out, "match", view->is_match);
    json_int(out, "startat", view->start_at_ms);
    json_int(out, "bans", view->bans);
    json_int(out, "spectators", view->spectators);
    json_int(out, "turnseconds", view->turn_seconds);
    json_int(out, "now", view->now_ms);
    json_int(out, "suggested", suggested_powerlevel(party));
    json_int(out, "level", party_level(party));
    json_int(out, "money", party->money);
    json_int(out, "planned", view->planned);
    pack_index planned = view->planned_encounter;
    json_string(out, "plannedencounter",
                planned == PACK_NONE ? "" : party->pack->encounters[planned].name);
    dump_foes(out, "plannedfoes", party, planned);
    json_word(out, "difficulty", difficulty_name(cleared_first_difficulty(view->cleared)));
    json_word(out, "language", language_name(view->names->language));
    json_string(out, "returnurl", view->return_url);
    json_hex(out, "pack", party->pack->hash, PACK_VERSION_BYTES);
    dump_cleared(out, view->cleared);
    json_list(out, "seats");
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (party->heroes[seat].creature != PACK_NONE)
            write_seat(out, view, seat, fighting);
    json_end_list(out);
    if (fighting)
        write_bag(out, view->battle->pack, &view->battle->bag, detail);
    else
        write_bag(out, party->pack, &party->bag, detail);
    json_end_object(out);
}

static void write_order(buffer *out, const battle *battle)
{
    int8_t order[COMBAT_MAX_ORDER];
    int count = combat_order(battle, order);
    json_list(out, "order");
    for (int at = 0; at < count; at++)
        json_int(out, NULL, order[at]);
    json_end_list(out);
}

/* Leaves the object open for `turns`. */
static void begin_battle(buffer *out, const state_view *view, bool is_last,
                         const dump_detail *detail)
{
    const battle *battle = view->battle;
    battle_outcome outcome = is_last ? battle->outcome : OUTCOME_NONE;
    bool waiting = is_last && view->waiting;
    json_object(out, "battle");
    json_int(out, "powerlevel", battle->powerlevel);
    json_string(out, "encounter",
                battle->encounter == PACK_NONE ? ""
                                               : battle->pack->encounters[battle->encounter].name);
    json_int(out, "round", battle->round);
    json_int(out, "turn", view->turn);
    json_int(out, "open", battle->open);
    write_order(out, battle);
    json_bool(out, "waiting", waiting);
    json_word(out, "outcome", outcome_words[outcome]);
    json_int(out, "now", view->now_ms);
    json_int(out, "deadline", waiting ? view->deadline_ms : -1);
    if (waiting && view->cover_at_ms > 0)
        json_int(out, "coverat", view->cover_at_ms);
    json_hex(out, "seedhash", view->seed_hash, SEED_HASH_BYTES);
    json_hex(out, "seed", battle->rng.seed, outcome ? COMBAT_SEED_BYTES : 0);
    json_word(out, "replay", outcome ? view->replay_id : "");
    write_participant_set(out, "iparty", battle->party_set);
    write_participant_set(out, "ienemy", battle->enemy_set);
    write_participants(out, battle, view->names, view->now_ms, detail);
    if (outcome == OUTCOME_VICTORY && battle->settled && detail->items)
        write_rewards(out, battle, view->names);
    if (waiting) {
        write_all_options(out, battle, view->names->language, detail);
    } else {
        write_no_options(out);
    }
}

static size_t message_limit(const state_view *view)
{
    const battle *battle = view->battle;
    int64_t kinds = greater(view->party->bag.kinds, battle ? battle->bag.kinds : 0);
    int spells = battle && battle->waiting
                     ? spellbook_of(battle, &battle->participants[battle->open]).count
                     : 0;
    int64_t more = greater(0, kinds - BAG_DEFAULT_KINDS) + greater(0, spells - USUAL_SPELLS);
    return MESSAGE_MAX_BYTES + (size_t)more * BYTES_FOR_ONE_MORE;
}

/* Returns how many events the message holds. */
static size_t write_message(buffer *out, const state_view *view, event_list events, bool is_last)
{
    size_t limit = message_limit(view);
    size_t max_length = limit - (is_last ? CLOSING_BYTES : MIN_TURNS_BYTES);
    bool fighting = view->battle && !(is_last && view->battle->outcome);
    for (size_t level = 0; level == 0 || (level < COUNT_OF(details) && out->length > max_length);
         level++) {
        dump_detail detail = *details[level];
        detail.memo = view->memo;
        out->length = 0;
        json_object(out, NULL);
        json_word(out, "type", "state");
        json_int(out, "seq", view->seq);
        json_object(out, "state");
        write_room(out, view, fighting, &detail);
        dump_journey(out,
                     &(journey_view){view->journey, view->party, view->cleared,
                                     view->names->language, view->awaited_voters},
                     &detail);
        if (view->battle)
            begin_battle(out, view, is_last, &detail);
    }
    size_t shown = events.count;
    if (view->blurbs)
        view->blurbs->length = 0;
    if (view->battle) {
        shown = write_turns(out, view->battle, view->names, events, limit - CLOSING_BYTES,
                            view->blurbs);
        json_end_object(out);
    }
    json_end_object(out);
    json_end_document(out);
    return shown;
}

bool dump_state(buffer *out, const state_view *view, event_list *events)
{
    if (write_message(out, view, *events, true) == events->count) {
        events->count = 0;
        return true;
    }
    size_t shown = write_message(out, view, *events, false);
    *events = (event_list){events->first + shown, events->count - shown};
    return false;
}
