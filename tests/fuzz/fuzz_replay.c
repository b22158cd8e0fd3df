/* Both readers of replays: of the JSON that users keep, and of the log that the store keeps. */
#include <assert.h>

#include "protocol/replay/file.h"
#include "protocol/replay/log.h"
#include "tests/fuzz/fixture_pack.h"

static bool read_json(span text)
{
    buffer out = {0};
    cJSON *replay = replay_parse(text, &out);
    if (replay) {
        replay_describe(replay, &out);
        replay_verify(replay, fixture_pack(), &out);
    }
    cJSON_Delete(replay);
    buffer_free(&out);
    return replay != NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    span input = {(const char *)data, size};
    buffer json = {0};
    if (replay_log_to_json(input, fixture_pack(), "id", &json)) {
        bool is_a_replay = read_json(buffer_span(&json));
        assert(is_a_replay);
    } else {
        read_json(input);
    }
    buffer_free(&json);
    return 0;
}
