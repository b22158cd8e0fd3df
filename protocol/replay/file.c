#include "protocol/replay/file.h"

#include <inttypes.h>

#include "common/content/encoding.h"
#include "common/text/utf8.h"
#include "protocol/replay/log.h"

/* At least as many as the text has, each of which takes about 100 bytes once it is parsed. */
static size_t count_values(span text)
{
    size_t count = 1;
    for (size_t at = 0; at < text.length; at++)
        count += text.data[at] == ',' || text.data[at] == '[' || text.data[at] == '{';
    return count;
}

cJSON *replay_parse(span text, buffer *problem)
{
    if (count_values(text) > REPLAY_MAX_VALUES) {
        buffer_add_format(problem, "it has more than %d million values",
                          REPLAY_MAX_VALUES / 1000000);
        return NULL;
    }
    buffer converted = {0};
    json_problem syntax;
    cJSON *replay = json_parse(without_byte_order_mark(encoding_to_utf8(text, &converted)),
                               REPLAY_MAX_DEPTH, &syntax);
    buffer_free(&converted);
    int64_t format = json_get_int(replay, "format", 0);
    if (!replay)
        buffer_add_format(problem, "it is not JSON: %s at byte %zu", syntax.what, syntax.offset);
    else if (format > REPLAY_FORMAT)
        buffer_add_format(problem, "its format, %" PRId64 ", needs a newer Oncemore", format);
    else if (format < 1 || !cJSON_IsArray(json_get(replay, "steps")))
        buffer_add_text(problem, "it is not a replay: \"format\" or \"steps\" is missing");
    else
        return replay;
    cJSON_Delete(replay);
    return NULL;
}

static void add_member(buffer *out, const char *before, const cJSON *object, const char *key)
{
    const char *text = json_get_text(object, key);
    buffer_add_text(out, before);
    utf8_add_printable(out, text, strlen(text));
}

static void describe_participants(const cJSON *replay, buffer *out)
{
    const cJSON *who;
    cJSON_ArrayForEach (who, json_get(replay, "participants")) {
        bool is_hero = json_get_int(who, "seat", -1) >= 0;
        add_member(out, is_hero ? "  Hero  " : "  Foe   ", who, "name");
        if (is_hero)
            add_member(out, ", ", who, "creature");
        buffer_add_format(out, ", level %" PRId64 ", %" PRId64 " HP\n",
                          json_get_int(who, "level", 0), json_get_int(who, "maxhp", 0));
    }
}

void replay_describe(const cJSON *replay, buffer *out)
{
    add_member(out, "Replay ", replay, "id");
    add_member(out, ", pack ", json_get(replay, "pack"), "name");
    add_member(out, "\nSeed ", replay, "seed");
    add_member(out, "\nHash ", replay, "seedhash");
    buffer_add_text(out, "\n\n");
    describe_participants(replay, out);

    /* A step's `round` is where it ends, so the next step is the first to lie in it. */
    int64_t round = 1, announced = 0;
    const cJSON *step, *seated, *shot, *action;
    cJSON_ArrayForEach (step, json_get(replay, "steps")) {
        if (round != announced)
            buffer_add_format(out, "\nRound %" PRId64 "\n", announced = round);
        cJSON_ArrayForEach (seated, json_get(step, "seated")) {
            add_member(out, "  ", seated, "name");
            buffer_add_text(out, " takes a seat.\n");
        }
        cJSON_ArrayForEach (shot, json_get(step, "turns")) {
            cJSON_ArrayForEach (action, shot) {
                add_member(out, "  ", action, "blurb");
                buffer_add_char(out, '\n');
            }
        }
        round = json_get_int(step, "round", round);
    }
    if (json_get_bool(replay, "truncated"))
        buffer_add_text(out, "\nThe rest of the battle was too long to keep.\n");
    add_member(out, "\nOutcome: ", replay, "outcome");
    buffer_add_char(out, '\n');
}
