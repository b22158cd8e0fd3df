#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "protocol/replay/file.h"
#include "protocol/replay/log.h"
#include "server/commands/commands.h"
#include "server/commands/pack_flags.h"

static bool read_file(const char *path, buffer *text, buffer *problem)
{
    enum { CHUNK_BYTES = 65536 };
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    while (file && !feof(file) && !ferror(file) && text->length <= REPLAY_MAX_BYTES) {
        char *space = buffer_reserve(text, CHUNK_BYTES);
        text->length += fread(space, 1, CHUNK_BYTES, file);
    }
    if (!file || ferror(file))
        buffer_add_text(problem, strerror(errno));
    else if (text->length > REPLAY_MAX_BYTES)
        buffer_add_format(problem, "it is larger than %d MiB", REPLAY_MAX_BYTES >> 20);
    if (file && file != stdin)
        fclose(file);
    return !problem->length;
}

static bool verify(const cJSON *replay, const text_list *folders, buffer *problem)
{
    pack *pack = load_pack_or_complain(folders);
    if (!pack) {
        buffer_add_text(problem, "it cannot be verified without its pack");
        return false;
    }
    bool verified = replay_verify(replay, pack, problem);
    if (verified)
        printf("Verified: all %d steps follow from the seed whose hash is\n%s\n",
               cJSON_GetArraySize(json_get(replay, "steps")), json_get_text(replay, "seedhash"));
    pack_free(pack);
    return verified;
}

static bool show(const cJSON *replay)
{
    buffer lines = {0};
    replay_describe(replay, &lines);
    fputs(buffer_text(&lines), stdout);
    buffer_free(&lines);
    return true;
}

int command_replay(int argc, char **argv)
{
    bool verifies = false;
    text_list folders = {0};
    const flag flags[] = {
        {"verify", NULL, "Play it again, and exit with 1 if anything differs", .on = &verifies},
        DATA_FLAG(&folders),
    };
    command_line line = {
        .usage = "replay [--verify] [--data DIR]... FILE",
        .summary = "Shows a replay from a server's /replays/ID.json. FILE may be -, for stdin.",
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .min_operands = 1,
        .max_operands = 1,
    };
    int status;
    if (!flags_parse(&line, argc, argv, &status))
        return status;

    buffer text = {0}, problem = {0};
    cJSON *replay = read_file(line.operands[0], &text, &problem)
                        ? replay_parse(buffer_span(&text), &problem)
                        : NULL;
    if (!replay || !(verifies ? verify(replay, &folders, &problem) : show(replay)))
        status = complain(EXIT_JOB_FAILED, "%s: %s", line.operands[0], buffer_text(&problem));
    cJSON_Delete(replay);
    buffer_free(&text);
    buffer_free(&problem);
    return status;
}
