/* Reading the packs again while the server runs, on SIGHUP or with --watch. */
#include "common/content/load.h"
#include "common/script/script.h"
#include "common/text/json_write.h"
#include "protocol/limits.h"
#include "server/host/parts.h"
#include "server/log/log.h"

enum { MAX_PROBLEMS = 25 }; /* errors, and as many warnings */

/* As JSON list items. Errors are kept apart so that warnings cannot crowd them out. */
typedef struct problems {
    buffer errors, warnings;
    int error_count, warning_count;
} problems;

static void note_problem(void *context, const pack_diagnostic *diagnostic)
{
    problems *found = context;
    if (diagnostic->is_error)
        LOG(LOG_ERROR, "pack_error", "problem", diagnostic->text);
    if (++*(diagnostic->is_error ? &found->error_count : &found->warning_count) > MAX_PROBLEMS)
        return;
    buffer *out = diagnostic->is_error ? &found->errors : &found->warnings;
    size_t start = out->length;
    json_object(out, NULL);
    json_word(out, "level", diagnostic->is_error ? "error" : "warning");
    json_string(out, "file", diagnostic->file);
    json_int(out, "line", diagnostic->line);
    json_string(out, "text", diagnostic->text);
    json_end_object(out);
    if (out->length > MESSAGE_MAX_BYTES / 3)
        out->length = start;
}

static pack *load_playable(const host_options *options, problems *found)
{
    static const pack_diagnostic no_heroes = {
        .is_error = true,
        .file = "",
        .text = "the pack has no playable creature, so no room could be made; layer it over "
                "\"builtin\" or add one"};
    pack *pack = pack_load(options->pack_folders, options->pack_folder_count, note_problem, found);
    if (pack && !pack->heroes.count)
        note_problem(found, &no_heroes);
    else if (pack && script_attach(pack, note_problem, found))
        return pack;
    pack_free(pack);
    return NULL;
}

static void tell_hosts(host *host, bool loaded, const problems *found)
{
    buffer message = {0};
    json_object(&message, NULL);
    json_word(&message, "type", "watch.pack");
    json_bool(&message, "loaded", loaded);
    json_list(&message, "problems");
    buffer_add(&message, found->errors.data, found->errors.length);
    buffer_add(&message, found->warnings.data, found->warnings.length);
    json_end_list(&message);
    json_end_document(&message);
    rooms_report_pack(host->rooms, buffer_span(&message));
    buffer_free(&message);
}

void host_reload(void *context)
{
    host *host = context;
    problems found = {0};
    pack *pack = load_playable(host->options, &found);
    bool loaded = pack != NULL;
    if (loaded && host->options->rooms.watch) /* the rest of such a script still plays */
        script_check_names(pack, note_problem, &found);
    if (loaded) {
        documents_use_pack(host->documents, pack);
        rooms_use_pack(host->rooms, pack);
    }
    LOG(loaded ? LOG_INFO : LOG_ERROR, loaded ? "pack_reloaded" : "pack_kept", "pack",
        rooms_pack(host->rooms)->name);
    if (host->options->rooms.watch)
        tell_hosts(host, loaded, &found);
    buffer_free(&found.errors);
    buffer_free(&found.warnings);
}
