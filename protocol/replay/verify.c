/* Plays a replay's inputs again, records them as the server would, and compares the outcomes. */
#include <sodium.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "protocol/dump.h"
#include "protocol/error.h"
#include "protocol/replay/file.h"
#include "protocol/replay/given.h"
#include "protocol/replay/log.h"

typedef struct rerun {
    const pack *pack;
    buffer *problem;
    replay_start start;
    battle battle;
    combat_events events;
    buffer log;
} rerun;

static bool fail(rerun *run, const char *problem)
{
    buffer_add_text(run->problem, problem);
    return false;
}

static bool get_bytes(const cJSON *object, const char *key, uint8_t *bytes, size_t size)
{
    const char *hex = json_get_text(object, key);
    return strlen(hex) == size * 2 && !sodium_hex2bin(bytes, size, hex, size * 2, NULL, NULL, NULL);
}

bool replay_pack_hash(const cJSON *replay, uint8_t hash[PACK_HASH_BYTES])
{
    return get_bytes(json_get(replay, "pack"), "hash", hash, PACK_HASH_BYTES);
}

static bool check_header(rerun *run, const cJSON *replay)
{
    uint8_t stated[SEED_HASH_BYTES], computed[SEED_HASH_BYTES], pack_hash[PACK_HASH_BYTES];
    if (!get_bytes(replay, "seed", run->start.setup.seed, COMBAT_SEED_BYTES))
        return fail(run, "its seed is not 64 hex digits");
    hash_seed(run->start.setup.seed, computed);
    if (!get_bytes(replay, "seedhash", stated, sizeof stated) ||
        memcmp(stated, computed, sizeof stated) != 0)
        return fail(run, "its seed is not the one that its hash promised");
    int64_t rules = json_get_int(replay, "rules", 0);
    if (rules < 1)
        return fail(run, "it does not say under which rules it was played");
    if (rules > COMBAT_RULES_VERSION)
        return fail(run, "it was played under newer rules, so it needs a newer Oncemore");
    if (json_get_bool(replay, "truncated"))
        return fail(run, "it was too long to keep whole, so its outcome cannot be checked");
    if (!replay_pack_hash(replay, pack_hash) ||
        memcmp(pack_hash, run->pack->hash, sizeof pack_hash) != 0)
        return fail(run, "it was played with another pack");
    return true;
}

static bool play_step(rerun *run, const cJSON *step, int number)
{
    const cJSON *given = json_get(step, "input"), *entry;
    cJSON_ArrayForEach (entry, json_get(step, "seated")) {
        int seat = replay_read_name(entry, &run->start.names);
        if (seat == NOBODY)
            return fail(run, "it seats someone who cannot be seated");
        replay_log_seat(&run->log, seat, run->start.names.of[seat]);
    }
    combat_input input;
    error_code refusal = replay_read_input(given, run->pack, &input)
                             ? error_of_combat(combat_apply(&run->battle, &input, &run->events))
                             : ERROR_BAD_REQUEST;
    if (refusal)
        buffer_add_format(run->problem, "the input of steps[%d] is refused: %s", number,
                          error_name(refusal));
    else
        replay_log_step(&run->log, &input, &run->battle, &run->events);
    return !refusal;
}

static bool play_again(rerun *run, const cJSON *replay)
{
    if (!replay_read_start(json_get(replay, "setup"), run->pack, &run->start))
        return fail(run, "its set-up is not one that this pack allows");
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        run->start.setup.names[seat] = run->start.names.of[seat];
    party before = run->start.party;
    if (combat_start(&run->battle, &run->start.party, &run->start.setup, &run->events) != COMBAT_OK)
        return fail(run, "its set-up starts no battle");
    replay_log_opening(&run->log, &run->start.names, &before, &run->start.setup, &run->battle,
                       &run->events);
    int number = 0;
    const cJSON *step;
    cJSON_ArrayForEach (step, json_get(replay, "steps")) {
        if (number && !play_step(run, step, number))
            return false;
        number++;
    }
    if (!run->battle.outcome)
        return fail(run, "its steps stop before the battle ends");
    replay_log_end(&run->log, run->battle.outcome, false);
    return true;
}

/* Any release may word these differently. */
static bool is_wording(const char *key)
{
    return strcmp(key, "blurb") == 0 || strcmp(key, "advice") == 0 || strcmp(key, "language") == 0;
}

/* No replay may leave these out. Any other member may be one that its release did not have. */
static bool is_outcome(const char *key)
{
    static const char *const outcomes[] = {"participants", "outcome", "round", "hp",
                                           "sp",           "turns",   "kind",  "caster",
                                           "target",       "damage",  "left"};
    for (size_t i = 0; i < COUNT_OF(outcomes); i++)
        if (strcmp(key, outcomes[i]) == 0)
            return true;
    return false;
}

/* Leaves in `path` the way to the first value that differs. */
static bool agree(const cJSON *stated, const cJSON *computed, buffer *path)
{
    bool is_list = cJSON_IsArray(computed);
    if (stated->type != computed->type || !(is_list || cJSON_IsObject(computed)))
        return cJSON_Compare(stated, computed, true);
    size_t length = path->length;
    int count = 0;
    const cJSON *item = stated->child;
    for (const cJSON *member = computed->child; member; member = member->next, count++) {
        if (is_list) {
            buffer_add_format(path, "[%d]", count);
        } else {
            item = json_get(stated, member->string);
            if (item ? is_wording(member->string) : !is_outcome(member->string))
                continue;
            buffer_add_format(path, ".%s", member->string);
        }
        if (!item || !agree(item, member, path))
            return false;
        item = item->next;
        path->length = length;
    }
    return !is_list || !item;
}

static bool compare(rerun *run, const cJSON *replay)
{
    buffer json = {0}, path = {0};
    json_problem syntax;
    cJSON *computed = NULL;
    if (replay_log_to_json(buffer_span(&run->log), run->pack, json_get_text(replay, "id"), &json))
        computed = json_parse(buffer_span(&json), REPLAY_MAX_DEPTH, &syntax);
    cJSON_DeleteItemFromObjectCaseSensitive(computed, "rules");
    bool equal = computed && agree(replay, computed, &path);
    if (!equal)
        buffer_add_format(run->problem, "playing it again gives another replay%s",
                          buffer_text(&path));
    cJSON_Delete(computed);
    buffer_free(&json);
    buffer_free(&path);
    return equal;
}

/* Most battles play the same under corrected rules. Of one that does not, nothing can be told. */
static bool check_steps(rerun *run, const cJSON *replay)
{
    size_t length = run->problem->length;
    if (play_again(run, replay) && compare(run, replay))
        return true;
    if (json_get_int(replay, "rules", 0) == COMBAT_RULES_VERSION)
        return false;
    run->problem->length = length;
    return fail(run, "it was played under older rules, and today's play it differently; only the "
                     "release that made it can verify it");
}

bool replay_verify(const cJSON *replay, const pack *pack, buffer *problem)
{
    rerun *run = alloc_zeroed(1, sizeof *run);
    run->pack = pack;
    run->problem = problem;
    bool verified = check_header(run, replay) && check_steps(run, replay);
    buffer_free(&run->log);
    free(run);
    return verified;
}
