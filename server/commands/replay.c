#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "client/link/fetch.h"
#include "common/script/load.h"
#include "common/text/alloc.h"
#include "protocol/replay/file.h"
#include "protocol/replay/log.h"
#include "server/commands/commands.h"
#include "server/commands/pack_flags.h"

static bool refuse_size(buffer *problem)
{
    buffer_add_format(problem, "it is larger than %d MiB", REPLAY_MAX_BYTES >> 20);
    return false;
}

/* A pipe does not tell its size, so memory grows only as far as it is filled. */
static bool read_stream(FILE *file, buffer *text, buffer *problem)
{
    enum { CHUNK_BYTES = 1 << 20 };
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && status.st_size > REPLAY_MAX_BYTES)
        return refuse_size(problem);
    for (char *grown; !feof(file);
         text->length += fread(grown + text->length, 1, CHUNK_BYTES, file)) {
        grown = ferror(file) ? NULL : realloc(text->data, text->length + CHUNK_BYTES + 1);
        if (!grown) {
            buffer_add_text(problem, strerror(errno));
            return false;
        }
        text->data = grown;
        text->capacity = text->length + CHUNK_BYTES + 1;
        if (text->length > REPLAY_MAX_BYTES)
            break;
    }
    return text->length <= REPLAY_MAX_BYTES || refuse_size(problem);
}

static bool read_file(const char *path, buffer *text, buffer *problem)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) {
        buffer_add_text(problem, strerror(errno));
        return false;
    }
    bool is_read = read_stream(file, text, problem);
    if (file != stdin)
        fclose(file);
    return is_read;
}

/* Where to look for the pack, in this order. */
typedef struct pack_source {
    text_list folders;
    const char *file, *server;
} pack_source;

static bool fetch_bundle(const char *server, const char *hash, buffer *bundle, buffer *problem)
{
    enum { TIMEOUT_MS = 60000, FOUND = 200 };
    link_address address;
    const char *mistake = link_address_parse(&address, server);
    if (mistake) {
        buffer_add_text(problem, mistake);
        return false;
    }
    char path[sizeof "/packs/.json" + 2 * PACK_HASH_BYTES], error[LINK_ERROR_BYTES];
    snprintf(path, sizeof path, "/packs/%s.json", hash);
    int status = link_fetch(&address, &(fetch_request){.path = path, .timeout_ms = TIMEOUT_MS},
                            bundle, error);
    if (!status)
        buffer_add_text(problem, error);
    else if (status != FOUND)
        buffer_add_format(problem, "it answers %d to %s", status, path);
    return status == FOUND;
}

static pack *load_bundle(const pack_source *source, const char *hash, buffer *problem)
{
    buffer bundle = {0}, reason = {0};
    pack *pack = NULL;
    if (source->file ? read_file(source->file, &bundle, &reason)
                     : fetch_bundle(source->server, hash, &bundle, &reason))
        pack = scripted_pack_load_bundle(bundle.data, bundle.length, NULL, NULL);
    if (!pack)
        buffer_add_format(problem, "there is no pack at %s: %s",
                          source->file ? source->file : source->server,
                          reason.length ? buffer_text(&reason) : "this release cannot read it");
    buffer_free(&bundle);
    buffer_free(&reason);
    return pack;
}

static pack *find_pack(const cJSON *replay, const pack_source *source, buffer *problem)
{
    uint8_t hash[PACK_HASH_BYTES];
    if (!replay_pack_hash(replay, hash)) {
        buffer_add_text(problem, "its pack's hash is not 64 hex digits");
        return NULL;
    }
    pack *pack = scripted_pack_load_matching(source->folders.items, source->folders.count, hash);
    if (!pack && (source->file || source->server))
        return load_bundle(source, json_get_text(json_get(replay, "pack"), "hash"), problem);
    if (!pack) {
        pack_free(load_pack_or_complain(&source->folders)); /* shows the folders' mistakes */
        buffer_add_text(problem, "it was played with another pack; name that one with --data, or "
                                 "get it from the replay's server with --server");
    }
    return pack;
}

static bool verify(const cJSON *replay, const pack_source *source, buffer *problem)
{
    pack *pack = find_pack(replay, source, problem);
    if (!pack)
        return false;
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
    pack_source source = {0};
    const flag flags[] = {
        {"verify", NULL, "Play it again, and exit with 1 if an outcome differs", .on = &verifies},
        DATA_FLAG(&source.folders),
        {"server", "ADDRESS", "Get the replay's pack from this server", .text = &source.server},
        {"pack", "FILE", "The replay's pack, as saved from /packs/HASH.json", .text = &source.file},
    };
    command_line line = {
        .usage = "replay [--verify] [--data DIR]... [--pack FILE] [--server ADDRESS] FILE",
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
    if (!replay || !(verifies ? verify(replay, &source, &problem) : show(replay)))
        status = complain(EXIT_JOB_FAILED, "%s: %s", line.operands[0], buffer_text(&problem));
    cJSON_Delete(replay);
    buffer_free(&text);
    buffer_free(&problem);
    return status;
}
