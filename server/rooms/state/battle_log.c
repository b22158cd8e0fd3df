/* A released format: the version, then for each battle, newest first, its replay's id, encounter,
 * powerlevel and outcome, and counted bytes that are empty or hold the XP and each item's name and
 * count. Since version 2 the money follows. Names, because the pack may change. */
#include "server/rooms/state/battle_log.h"

#include "common/text/binary.h"
#include "common/text/json_write.h"
#include "protocol/words.h"

enum { LOG_FORMAT = 2, KEPT_BATTLES = 20, KEPT_REWARDS = 3 };

typedef struct logged_battle {
    char replay[STORE_REPLAY_ID_SIZE], encounter[PACK_MAX_NAME_BYTES + 1];
    int64_t powerlevel, outcome, money;
    span rewards;
} logged_battle;

store_record battle_log_record(const char *code)
{
    store_record record = {.kind = "battles", .expected_version = STORE_ANY_VERSION};
    memcpy(record.key, code, STORE_CODE_SIZE);
    return record;
}

typedef struct log_reader {
    binary_reader in;
    int64_t format;
} log_reader;

static log_reader begin_reading(span log)
{
    log_reader reader = {.in.rest = log};
    reader.format = binary_get_int(&reader.in, 1, LOG_FORMAT);
    return reader;
}

static bool read_battle(log_reader *reader, logged_battle *battle)
{
    binary_reader *in = &reader->in;
    binary_get_text(in, battle->replay, sizeof battle->replay);
    binary_get_text(in, battle->encounter, sizeof battle->encounter);
    battle->powerlevel = binary_get_int(in, -1, INT32_MAX);
    battle->outcome = binary_get_int(in, OUTCOME_VICTORY, OUTCOME_DRAW);
    battle->rewards = binary_get_span(in);
    battle->money = reader->format >= 2 ? binary_get_int(in, 0, INT64_MAX) : 0;
    return !in->failed;
}

static void put_battle(buffer *out, const char *replay, const char *encounter,
                       const logged_battle *rest)
{
    binary_put_text(out, replay);
    binary_put_text(out, encounter);
    binary_put_int(out, rest->powerlevel);
    binary_put_int(out, rest->outcome);
    binary_put_span(out, rest->rewards);
    binary_put_int(out, rest->money);
}

static void put_latest(buffer *out, const room_state *state)
{
    const battle *battle = &state->battle;
    static const battle_rewards none;
    const battle_rewards *won = battle->settled ? &battle->rewards : &none;
    const bag *loot = &won->loot;
    buffer rewards = {0};
    binary_put_int(&rewards, won->xp);
    for (int i = 0; i < loot->kinds; i++) {
        binary_put_text(&rewards, battle->pack->items[loot->entries[i].item].name);
        binary_put_int(&rewards, loot->entries[i].count);
    }
    put_battle(out, state->replay_id,
               battle->encounter == PACK_NONE ? ""
                                              : battle->pack->encounters[battle->encounter].name,
               &(logged_battle){.powerlevel = battle->powerlevel,
                                .outcome = battle->outcome,
                                .money = won->money,
                                .rewards = buffer_span(&rewards)});
    buffer_free(&rewards);
}

void battle_log_extend(buffer *out, span earlier, const room_state *state)
{
    out->length = 0;
    binary_put_int(out, LOG_FORMAT);
    int count = state->battles && !state_is_fighting(state);
    if (count)
        put_latest(out, state);
    log_reader in = begin_reading(earlier);
    for (logged_battle battle; count < KEPT_BATTLES && read_battle(&in, &battle); count++) {
        if (count >= KEPT_REWARDS)
            battle.rewards = (span){0};
        put_battle(out, battle.replay, battle.encounter, &battle);
    }
}

static void write_gains(buffer *out, const logged_battle *battle)
{
    binary_reader in = {.rest = battle->rewards};
    json_int(out, "xp", binary_get_int(&in, 0, INT32_MAX));
    json_int(out, "money", battle->money);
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

void battle_log_write_json(buffer *out, span log, size_t max_length)
{
    log_reader in = begin_reading(log);
    json_list(out, "battles");
    for (logged_battle battle; read_battle(&in, &battle);) {
        size_t before = out->length;
        json_object(out, NULL);
        json_string(out, "replay", battle.replay);
        json_string(out, "encounter", battle.encounter);
        json_int(out, "powerlevel", battle.powerlevel);
        json_word(out, "outcome", outcome_words[battle.outcome]);
        if (battle.rewards.length)
            write_gains(out, &battle);
        json_end_object(out);
        if (out->length > max_length) {
            out->length = before;
            break;
        }
    }
    json_end_list(out);
}
