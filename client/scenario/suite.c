#include "client/scenario/suite.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "client/scenario/pattern.h"
#include "client/scenario/report.h"
#include "client/scenario/step.h"
#include "common/text/alloc.h"

enum { MAX_FOLDER_DEPTH = 16 };

typedef struct test_run {
    const suite_options *options;
    const char *path;
    const cJSON *file, *test; /* the same object in a file of one test */
    const cJSON *clients;     /* of the last step that named any */
    buffer detail;
} test_run;

static const cJSON *setting(const test_run *run, const char *key)
{
    const cJSON *own = json_get(run->test, key);
    return own ? own : json_get(run->file, key);
}

static void blame(test_run *run, const cJSON *step, const char *client, buffer *problem)
{
    const cJSON *action = scenario_action(step);
    buffer_add_format(&run->detail, "%s:%d: %s", run->path, scenario_line(step), client);
    if (action) {
        buffer_add_format(&run->detail, ": %s ", action->string);
        pattern_describe(&run->detail, action);
    }
    buffer_add_format(&run->detail, "\n%s", buffer_text(problem));
    if (run->options->server && setting(run, "pack"))
        buffer_add_text(&run->detail, "(this test needs the given server to have its pack)\n");
}

static bool run_steps(test_run *run, cast *all, const cJSON *steps)
{
    for (const cJSON *step = steps ? steps->child : NULL; step; step = step->next) {
        if (json_get(step, "as"))
            run->clients = json_get(step, "as");
        bool several = run->clients && cJSON_IsArray(run->clients);
        const cJSON *client = several ? run->clients->child : run->clients;
        do {
            const char *name = client ? client->valuestring : "Player";
            if (!step_run(all, name, step)) {
                blame(run, step, name, all->problem);
                return false;
            }
        } while (several && client && (client = client->next));
    }
    return true;
}

static bool run_against_server(test_run *run)
{
    scenario_server server;
    buffer problem = {0};
    cast *all = alloc_zeroed(1, sizeof *all);
    all->options = run->options;
    all->server = &server;
    all->saved = cJSON_CreateObject();
    all->problem = &problem;
    bool passed = scenario_server_open(&server, run->options, run->path, setting(run, "pack"),
                                       setting(run, "server"), &run->detail) &&
                  run_steps(run, all, json_get(run->file, "setup")) &&
                  run_steps(run, all, json_get(run->test, "steps"));
    cast_free(all);
    free(all);
    buffer_free(&problem);
    return scenario_server_close(&server, &run->detail) && passed;
}

static bool controls_the_server(const cJSON *steps)
{
    for (const cJSON *step = steps ? steps->child : NULL; step; step = step->next)
        if (json_get(step, "restart") || json_get(step, "disk"))
            return true;
    return false;
}

static void run_test(test_run run, report *results)
{
    test_result result = {run.path, json_get_text(run.test, "name"), VERDICT_SKIPPED,
                          "it needs a server of its own", 0};
    result.name = *result.name ? result.name : run.path;
    if (!strcasestr(result.name, run.options->only))
        return;
    if (!run.options->server ||
        !(setting(&run, "server") || controls_the_server(json_get(run.file, "setup")) ||
          controls_the_server(json_get(run.test, "steps")))) {
        int64_t start_ms = link_now_ms();
        result.verdict = run_against_server(&run) ? VERDICT_PASSED : VERDICT_FAILED;
        result.elapsed_ms = link_now_ms() - start_ms;
        result.detail = buffer_text(&run.detail);
    }
    report_add(results, &result);
    buffer_free(&run.detail);
}

static void run_file(const suite_options *options, const char *path, report *results)
{
    buffer problems = {0};
    cJSON *file = scenario_read(path, &problems);
    if (!file)
        report_add(results, &(test_result){path, "the file is a valid scenario", VERDICT_FAILED,
                                           buffer_text(&problems), 0});
    const cJSON *tests = json_get(file, "tests");
    for (const cJSON *test = tests ? tests->child : file; test; test = test->next)
        run_test((test_run){.options = options, .path = path, .file = file, .test = test}, results);
    cJSON_Delete(file);
    buffer_free(&problems);
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_pack(buffer *folder)
{
    size_t length = folder->length;
    struct stat status;
    buffer_add_text(folder, "/pack.json");
    bool marked = stat(buffer_text(folder), &status) == 0;
    folder->length = length;
    return marked;
}

static void run_folder(const suite_options *options, const char *folder, int depth, report *results)
{
    struct dirent **entries = NULL;
    int count = depth < MAX_FOLDER_DEPTH ? scandir(folder, &entries, NULL, alphasort) : -1;
    if (count < 0)
        report_add(results, &(test_result){folder, "the folder can be read", VERDICT_FAILED,
                                           strerror(depth < MAX_FOLDER_DEPTH ? errno : ELOOP), 0});
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *ending = strrchr(name, '.');
        buffer path = {0};
        buffer_add_format(&path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                          name);
        bool hidden = *name == '.', nested = entries[i]->d_type != DT_LNK;
        if (!hidden && !is_folder(buffer_text(&path))) {
            if (ending && !strcmp(ending, ".json"))
                run_file(options, path.data, results);
        } else if (!hidden && nested && strcmp(name, "packs") != 0 && !is_pack(&path)) {
            run_folder(options, buffer_text(&path), depth + 1, results);
        }
        buffer_free(&path);
        free(entries[i]);
    }
    free(entries);
}

suite_totals suite_run(const suite_options *options, char *const *paths, size_t path_count)
{
    report results;
    report_begin(&results, options->format, options->out);
    for (size_t i = 0; i < path_count; i++) {
        if (is_folder(paths[i]))
            run_folder(options, paths[i], 0, &results);
        else
            run_file(options, paths[i], &results);
    }
    report_end(&results);
    return results.totals;
}
