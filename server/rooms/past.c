/* A released format: the version, then for each battle, newest first, its replay's id, encounter,
 * powerlevel and outcome, and counted bytes that are empty or hold the XP and each item's name and
 * count. Names, because the pack may change. */
#include "server/rooms/past.h"

#include "common/text/binary.h"
#include "common/text/json_write.h"
#include "protocol/words.h"

enum { PAST_FORMAT = 1, KEPT_BATTLES = 20, KEPT_REWARDS = 3 };

typedef struct past_battle {
    char replay[STORE_REPLAY_ID_SIZE], encounter[PACK_MAX_NAME_BYTES + 1];
    int64_t powerlevel, outcome;
    span rewards;
} past_battle;

store_record past_record(const room *room)
{
    store_record record = {.kind = "battles", .expected_version = STORE_ANY_VERSION};
    memcpy(record.key, room->code, sizeof room->code);
    return record;
}

void past_store(room *room, buffer past)
{
    if (!past.length)
        return;
    buffer_free(&room->next_past);
    room->next_past = past;
    room->record = past_record(room);
    room->record.version = room->state.battles;
    room->record.keep_ms = room->hub->config.keep_replays_ms;
    room->record.bytes = buffer_span(&room->next_past);
}

static binary_reader begin_reading(const buffer *past)
{
    binary_reader in = {.rest = buffer_span(past)};
    binary_get_int(&in, 1, PAST_FORMAT);
    return in;
}

static bool read_battle(binary_reader *in, past_battle *battle)
{
    binary_get_text(in, battle->replay, sizeof battle->replay);
    binary_get_text(in, battle->encounter, sizeof battle->encounter);
    battle->powerlevel = binary_get_int(in, -1, INT32_MAX);
    battle->outcome = binary_get_int(in, OUTCOME_VICTORY, OUTCOME_DRAW);
    battle->rewards = binary_get_span(in);
    return !in->failed;
}

static void put_battle(buffer *out, const char *replay, const char *encounter,
                       const past_battle *rest)
{
    binary_put_text(out, replay);
    binary_put_text(out, encounter);
    binary_put_int(out, rest->powerlevel);
    binary_put_int(out, rest->outcome);
    binary_put_span(out, rest->rewards);
}

static void put_latest(buffer *out, const room_state *state)
{
    const battle *battle = &state->battle;
    const bag *loot = &battle->rewards.loot;
    buffer rewards = {0};
    binary_put_int(&rewards, battle->rewards.xp);
    for (int i = 0; i < loot->kinds; i++) {
        binary_put_text(&rewards, battle->pack->items[loot->entries[i].item].name);
        binary_put_int(&rewards, loot->entries[i].count);
    }
    put_battle(out, state->replay_id,
               battle->encounter == PACK_NONE ? ""
                                              : battle->pack->encounters[battle->encounter].name,
               &(past_battle){.powerlevel = battle->powerlevel,
                              .outcome = battle->outcome,
                              .rewards = buffer_span(&rewards)});
    buffer_free(&rewards);
}

void past_with_latest(const room *room, buffer *out)
{
    out->length = 0;
    binary_put_int(out, PAST_FORMAT);
    int count = room->state.battles && !room_is_fighting(room);
    if (count)
        put_latest(out, &room->state);
    binary_reader in = begin_reading(room->next_past.length ? &room->next_past : &room->past);
    for (past_battle battle; count < KEPT_BATTLES && read_battle(&in, &battle); count++) {
        if (count >= KEPT_REWARDS)
            battle.rewards = (span){0};
        put_battle(out, battle.replay, battle.encounter, &battle);
    }
}

static void write_gains(buffer *out, span rewards)
{
    binary_reader in = {.rest = rewards};
    json_int(out, "xp", binary_get_int(&in, 0, INT32_MAX));
    json_list(out, "loot");
    while (in.rest.length && !in.failed) {
        char item[PACK_MAX_NAME_BYTES + 1];
        binary_get_text(&in, item, sizeof item);
        json_object(out, NULL);
        json_string(out, "item", item);
        json_int(out, "count", binary_get_int(&in, 1, BAG_MAX_COUNT));
        json_end_object(out);
    }
    json_end_list(out);
}

void past_write_json(buffer *out, const room *room, size_t max_length)
{
    past_with_latest(room, &room->hub->message);
    binary_reader in = begin_reading(&room->hub->message);
    json_list(out, "battles");
    for (past_battle battle; read_battle(&in, &battle);) {
        size_t before = out->length;
        json_object(out, NULL);
        json_string(out, "replay", battle.replay);
        json_string(out, "encounter", battle.encounter);
        json_int(out, "powerlevel", battle.powerlevel);
        json_word(out, "outcome", outcome_words[battle.outcome]);
        if (battle.rewards.length)
            write_gains(out, battle.rewards);
        json_end_object(out);
        if (out->length > max_length) {
            out->length = before;
            break;
        }
    }
    json_end_list(out);
}
