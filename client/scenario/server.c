#include "client/scenario/server.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "client/link/scratch.h"
#include "common/text/alloc.h"

enum { SHOWN_LOG_BYTES = 4096 };

static void add_argument(scenario_server *server, const char *flag, const char *value)
{
    buffer text = {0};
    buffer_add_format(&text, "--%s=%s", flag, value);
    cJSON_AddItemToArray(server->arguments, cJSON_CreateString(buffer_text(&text)));
    buffer_free(&text);
}

static bool write_json(const char *folder, const char *name, const cJSON *value)
{
    buffer path = {0};
    buffer_add_format(&path, "%s/%s", folder, name);
    FILE *file =
        mkdir(folder, 0700) == 0 || errno == EEXIST ? fopen(buffer_text(&path), "w") : NULL;
    char *text = cJSON_Print(value);
    bool written = file && text && fputs(text, file) >= 0;
    written &= file && fclose(file) == 0;
    free(text);
    buffer_free(&path);
    return written;
}

/* Lists of entries go to their folders; what is left is pack.json. */
static bool write_pack(const char *folder, const cJSON *pack)
{
    static const char *const kinds[] = {"creatures", "items",    "properties",
                                        "spells",    "ailments", "encounters"};
    cJSON *settings = cJSON_Duplicate(pack, true);
    bool written = mkdir(folder, 0700) == 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        cJSON *entries = cJSON_DetachItemFromObjectCaseSensitive(settings, kinds[i]);
        buffer inner = {0};
        buffer_add_format(&inner, "%s/%s", folder, kinds[i]);
        written &= !entries || write_json(buffer_text(&inner), "inline.json", entries);
        buffer_free(&inner);
        cJSON_Delete(entries);
    }
    written &= write_json(folder, "pack.json", settings);
    cJSON_Delete(settings);
    return written;
}

static bool add_pack(scenario_server *server, const char *scenario_path, const cJSON *pack,
                     buffer *problem)
{
    buffer folder = {0};
    const char *slash = strrchr(scenario_path, '/'), *path = cJSON_GetStringValue(pack);
    if (!path)
        buffer_add_format(&folder, "%s/pack-%d", server->folder,
                          cJSON_GetArraySize(server->arguments));
    else if (slash && *path != '/' && strcmp(path, "builtin") != 0)
        buffer_add_format(&folder, "%.*s/%s", (int)(slash - scenario_path), scenario_path, path);
    else
        buffer_add_text(&folder, path);
    bool ready = path || write_pack(buffer_text(&folder), pack);
    if (!ready)
        buffer_add_format(problem, "cannot write the pack to %s: %s\n", folder.data,
                          strerror(errno));
    add_argument(server, "data", buffer_text(&folder));
    buffer_free(&folder);
    return ready;
}

static void add_flags(scenario_server *server, const cJSON *flags)
{
    buffer store = {0};
    buffer_add_format(&store, "%s/rooms.db", server->folder);
    add_argument(server, "db", json_get_bool(flags, "store") ? buffer_text(&store) : "none");
    buffer_free(&store);
    if (!json_get(flags, "test-mode"))
        add_argument(server, "test-mode", "true");
    for (const cJSON *flag = flags ? flags->child : NULL; flag; flag = flag->next) {
        char *printed = cJSON_PrintUnformatted(flag);
        if (strcmp(flag->string, "store") != 0)
            add_argument(server, flag->string, cJSON_IsString(flag) ? flag->valuestring : printed);
        free(printed);
    }
}

static void add_log(const scenario_server *server, buffer *problem)
{
    buffer path = {0};
    buffer_add_format(&path, "%s/log", server->folder);
    FILE *log = fopen(buffer_text(&path), "r");
    buffer_free(&path);
    if (!log)
        return;
    if (fseek(log, -SHOWN_LOG_BYTES, SEEK_END) != 0)
        fseek(log, 0, SEEK_SET);
    for (char line[1024]; fgets(line, sizeof line, log);)
        buffer_add_format(problem, "  %.*s\n", (int)strcspn(line, "\n"), line);
    fclose(log);
}

static bool start(scenario_server *server, buffer *problem)
{
    size_t count = 0;
    const char **words =
        alloc_zeroed((size_t)cJSON_GetArraySize(server->arguments) + 1, sizeof *words);
    for (const cJSON *word = server->arguments->child; word; word = word->next)
        words[count++] = word->valuestring;
    buffer log_path = {0};
    buffer_add_format(&log_path, "%s/log", server->folder);
    child_options options = {.arguments = words, .log_path = buffer_text(&log_path)};
    char error[LINK_ERROR_BYTES];
    bool started = child_server_start(&server->child, &options, error);
    if (!started) {
        buffer_add_text(problem, "the server did not start:\n");
        size_t before = problem->length;
        add_log(server, problem);
        if (problem->length == before)
            buffer_add_format(problem, "  %s\n", error);
    }
    server->address = server->child.address;
    buffer_free(&log_path);
    free(words);
    return started;
}

bool scenario_server_open(scenario_server *server, const suite_options *options,
                          const char *scenario_path, const cJSON *pack, const cJSON *flags,
                          buffer *problem)
{
    *server = (scenario_server){0};
    if (options->server) {
        server->address = *options->server;
        return true;
    }
    char error[LINK_ERROR_BYTES];
    server->folder = scratch_create(error);
    if (!server->folder) {
        buffer_add_format(problem, "%s\n", error);
        return false;
    }
    server->arguments = cJSON_CreateArray();
    for (size_t i = 0; !pack && i < options->pack_count; i++)
        add_argument(server, "data", options->packs[i]);
    bool layered = pack && cJSON_IsArray(pack);
    for (const cJSON *layer = layered ? pack->child : pack; layer;
         layer = layered ? layer->next : NULL)
        if (!add_pack(server, scenario_path, layer, problem))
            return false;
    add_flags(server, flags);
    return start(server, problem);
}

static bool stop(scenario_server *server, bool crash, buffer *problem)
{
    int status = child_server_stop(&server->child, crash ? SIGKILL : SIGTERM);
    if (status == (crash ? 128 + SIGKILL : 0))
        return true;
    buffer_add_format(problem, "the server ended with status %d; its log ends:\n", status);
    add_log(server, problem);
    return false;
}

bool scenario_server_restart(scenario_server *server, bool crash, buffer *problem)
{
    return stop(server, crash, problem) && start(server, problem);
}

/* With a size limit of nothing every write to a file fails, as on a full disk. */
bool scenario_server_fill_disk(scenario_server *server, bool full, buffer *problem)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = full ? 0 : limit.rlim_cur;
    if (prlimit(server->child.pid, RLIMIT_FSIZE, &limit, NULL) == 0)
        return true;
    buffer_add_format(problem, "cannot limit the server's files: %s\n", strerror(errno));
    return false;
}

bool scenario_server_close(scenario_server *server, buffer *problem)
{
    bool clean = stop(server, false, problem);
    cJSON_Delete(server->arguments);
    scratch_remove(server->folder);
    return clean;
}
