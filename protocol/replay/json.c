/* A stored replay as the JSON of docs/replays.md. */
#include <stdlib.h>

#include "common/combat/save.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "protocol/dump.h"
#include "protocol/dump_parts.h"
#include "protocol/replay/given.h"
#include "protocol/replay/log.h"
#include "protocol/words.h"

typedef struct log_header {
    int save_version;
    int64_t rules;
    uint8_t pack_hash[PACK_HASH_BYTES];
    char language[LANGUAGE_TAG_SIZE];
} log_header;

typedef struct log_reader {
    binary_reader in;
    log_header header;
    int save_version; /* of the record being read */
    replay_start start;
    unsigned reseated; /* bit n: seat n got its name after the last step */
    battle battle;
    combat_events events;
} log_reader;

static log_header read_header(binary_reader *in)
{
    log_header header = {0};
    int64_t format = binary_get_int(in, 1, REPLAY_LOG_FORMAT);
    header.save_version = (int)binary_get_int(in, 1, COMBAT_SAVE_VERSION);
    header.rules = binary_get_int(in, 1, INT32_MAX);
    binary_get_bytes(in, header.pack_hash, PACK_HASH_BYTES);
    if (format > 1)
        binary_get_text(in, header.language, sizeof header.language);
    return header;
}

bool replay_log_pack_hash(span log, uint8_t hash[PACK_HASH_BYTES])
{
    binary_reader in = {.rest = log};
    log_header header = read_header(&in);
    memcpy(hash, header.pack_hash, PACK_HASH_BYTES);
    return !in.failed;
}

static bool read_battle(log_reader *log)
{
    return restore_battle_of(&log->in, log->save_version, log->start.party.pack, &log->battle);
}

static void write_reseated(buffer *out, log_reader *log)
{
    json_list(out, "seated");
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        if (!(log->reseated >> seat & 1))
            continue;
        json_object(out, NULL);
        replay_write_name(out, &log->start.names, seat);
        json_end_object(out);
    }
    json_end_list(out);
    log->reseated = 0;
}

/* `input` is NULL for the opening. */
static bool write_step(buffer *out, log_reader *log, const combat_input *input, bool recasts)
{
    if (recasts && !read_battle(log))
        return false;
    static const char *const bars[] = {"hp", "sp", "stamina"};
    int count = log->battle.participant_count, bar_count = log->save_version == 1 ? 2 : 3;
    int64_t round = binary_get_int(&log->in, 0, INT32_MAX),
            vitals[BATTLE_MAX_PARTICIPANTS][COUNT_OF(bars)];
    for (int i = 0; i < count; i++)
        for (int which = 0; which < bar_count; which++)
            vitals[i][which] = binary_get_int(&log->in, 0, INT32_MAX);
    if (!restore_events_of(&log->in, log->save_version, &log->battle, &log->events))
        return false;

    json_object(out, NULL);
    if (log->reseated)
        write_reseated(out, log);
    json_object(out, "input");
    if (input)
        replay_write_input(out, log->battle.pack, input);
    else
        json_word(out, "action", "start");
    json_end_object(out);
    json_int(out, "round", round);
    write_turns(out, &log->battle, &log->start.names,
                (event_list){log->events.list, log->events.count}, SIZE_MAX, NULL);
    if (recasts)
        write_participants(out, &log->battle, &log->start.names, input->now_ms, &full_detail);
    for (int which = 0; which < bar_count; which++) {
        json_list(out, bars[which]);
        for (int i = 0; i < count; i++)
            json_int(out, NULL, vitals[i][which]);
        json_end_list(out);
    }
    json_end_object(out);
    return out->length <= REPLAY_MAX_BYTES;
}

/* Takes in the seats' records on the way. */
static int64_t next_record(log_reader *log)
{
    int64_t record;
    while ((record = binary_get_int(&log->in, 0, RECORD_KIND_COUNT - 1)) == RECORD_SEAT) {
        int64_t seat = binary_get_int(&log->in, 0, PARTY_SEATS - 1);
        binary_get_text(&log->in, log->start.names.of[seat], PLAYER_NAME_SIZE);
        log->reseated |= 1U << seat;
    }
    return record;
}

static bool write_steps(buffer *out, log_reader *log)
{
    json_list(out, "steps");
    if (!write_step(out, log, NULL, false))
        return false;
    int64_t record;
    while ((record = next_record(log)) != RECORD_END && record != RECORD_END_TRUNCATED) {
        bool recasts = record == RECORD_VERSION_1_RECAST;
        log->save_version = 1;
        if (record == RECORD_STEP) {
            log->save_version = (int)binary_get_int(&log->in, 1, COMBAT_SAVE_VERSION);
            recasts = binary_get_int(&log->in, 0, 1);
        }
        combat_input input;
        if (log->in.failed ||
            !restore_input_of(&log->in, log->save_version, &log->battle, &input) ||
            !write_step(out, log, &input, recasts))
            return false;
    }
    json_end_list(out);
    json_bool(out, "truncated", record == RECORD_END_TRUNCATED);
    json_word(out, "outcome", outcome_words[binary_get_int(&log->in, 0, OUTCOME_DRAW)]);
    return !log->in.failed;
}

static bool write_replay(buffer *out, log_reader *log, const pack *pack,
                         const struct pack *translations, const char *id)
{
    uint8_t seed_hash[SEED_HASH_BYTES];
    log->header = read_header(&log->in);
    const log_header *header = &log->header;
    log->save_version = header->save_version;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        binary_get_text(&log->in, log->start.names.of[seat], PLAYER_NAME_SIZE);
    if (log->in.failed ||
        !restore_party_of(&log->in, header->save_version, pack, &log->start.party) ||
        !restore_setup_of(&log->in, header->save_version, pack, &log->start.setup) ||
        !read_battle(log))
        return false;
    if (translations)
        log->start.names.language = pack_language(translations, header->language);
    hash_seed(log->start.setup.seed, seed_hash);

    json_object(out, NULL);
    json_int(out, "format", REPLAY_FORMAT);
    json_int(out, "rules", header->rules);
    json_string(out, "id", id);
    json_string(out, "language",
                translations ? language_name(log->start.names.language) : header->language);
    json_object(out, "pack");
    json_string(out, "name", pack->name);
    json_hex(out, "hash", header->pack_hash, PACK_HASH_BYTES);
    json_end_object(out);
    json_hex(out, "seed", log->start.setup.seed, sizeof log->start.setup.seed);
    json_hex(out, "seedhash", seed_hash, sizeof seed_hash);
    replay_write_start(out, &log->start);
    pack_index encounter = log->battle.encounter;
    json_string(out, "encounter", encounter == PACK_NONE ? "" : pack->encounters[encounter].name);
    write_participants(out, &log->battle, &log->start.names, log->start.setup.now_ms, &full_detail);
    if (!write_steps(out, log))
        return false;
    json_end_document(out);
    return true;
}

bool replay_log_to_json(span log, const pack *pack, const char *id, buffer *out)
{
    return replay_log_to_translated_json(log, pack, NULL, id, out);
}

bool replay_log_to_translated_json(span log, const pack *pack, const struct pack *translations,
                                   const char *id, buffer *out)
{
    log_reader *reader = alloc_zeroed(1, sizeof *reader);
    reader->in.rest = log;
    bool whole = write_replay(out, reader, pack, translations, id);
    free(reader);
    return whole;
}
