#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/content/encoding.h"
#include "common/content/files.h"
#include "common/script/script.h"
#include "common/text/alloc.h"
#include "common/text/json_read.h"
#include "common/text/utf8.h"
#include "protocol/match.h"
#include "protocol/words.h"
#include "server/commands/commands.h"
#include "server/commands/pack_flags.h"
#include "server/sim/explain.h"
#include "server/sim/report.h"

enum { MAX_BATTLES = 1000000000, NOT_GIVEN = -1 };

typedef struct sim_call {
    text_list folders[SIM_MAX_PACKS]; /* --data, then --against */
    sim_request request;
    int64_t battles, battle, threads;
    const char *setup_file, *difficulty;
    bool json, explain, no_teamwork;

    int pack_count;
    pack *packs[SIM_MAX_PACKS];
    cJSON *setup;
} sim_call;

static const char *find_conflict(const sim_call *call)
{
    if (call->request.enemies && call->request.powerlevel != NOT_GIVEN)
        return "give --powerlevel or --enemies, not both";
    bool has_foes = call->request.enemies || call->request.powerlevel != NOT_GIVEN;
    if (call->request.encounter && (has_foes || call->request.journey || call->setup_file))
        return "--encounter names the fight, so it cannot go with --powerlevel, --enemies, "
               "--journey or --setup";
    if (call->request.journey && has_foes)
        return "a journey has its own foes, so --journey cannot go with --powerlevel or --enemies";
    if (call->setup_file && (has_foes || call->request.party || call->request.level))
        return "--setup gives the party and the foes, so it cannot go with --party, --level, "
               "--powerlevel or --enemies";
    if (call->difficulty && !call->request.journey)
        return "--difficulty is for a --journey";
    if (call->explain && call->json)
        return "--explain has no JSON form";
    if (call->explain && call->folders[1].count)
        return "--explain shows one pack's battle, so it cannot go with --against";
    if (call->battle && !call->explain)
        return "--battle picks the battle for --explain; the number to play is --battles";
    if (!utf8_is_printable(call->request.seed, strlen(call->request.seed)))
        return "--seed takes UTF-8 text without control characters";
    return NULL;
}

static bool read_call(sim_call *call, int argc, char **argv, int *status)
{
    *call = (sim_call){.request.seed = "1", .battles = 1000, .threads = sim_default_threads()};
    int64_t powerlevel = NOT_GIVEN, level = 0;
    const char *ai = ai_words[AI_TACTICIAN];
    const flag flags[] = {
        DATA_FLAG(&call->folders[0]),
        {"powerlevel", "N", "Fight its encounters; without it, a table of every powerlevel",
         .number = &powerlevel, .max = INT32_MAX},
        {"enemies", "A,B,...", "Fight these creatures instead", .text = &call->request.enemies},
        {"encounter", "NAME", "Fight this encounter instead", .text = &call->request.encounter},
        {"journey", "NAME", "Play this journey from start to end instead",
         .text = &call->request.journey},
        {"difficulty", "story|normal|hard", "Of the journey; without it, normal",
         .text = &call->difficulty},
        {"setup", "FILE", "Take the party and the foes from a match's body",
         .text = &call->setup_file},
        {"party", "A,B,...", "The heroes; without it, the pack's first four",
         .text = &call->request.party},
        {"level", "L", "The heroes' level; without it, the powerlevel's first, or the journey's",
         .number = &level, .min = 1, .max = PACK_MAX_LEVEL},
        {"ai", "random|tactician|beginner", "Who plays the party", .text = &ai},
        {"idle", "HERO", "This hero of the party only passes", .text = &call->request.idle},
        {"no-teamwork", NULL, "Play without guard, baton and all-out attack",
         .on = &call->no_teamwork},
        {"battles", "N", "Battles for each powerlevel, or whole journeys", .number = &call->battles,
         .min = 1, .max = MAX_BATTLES},
        {"seed", "TEXT", "The same seed gives the same battles", .text = &call->request.seed},
        {"against", "DIR", "A pack or a mod to compare on the same seeds; repeat to layer",
         .list = &call->folders[1]},
        {"explain", NULL, "Print one battle with every roll and modifier", .on = &call->explain},
        {"battle", "N", "Which battle of the run to explain; without it, the first",
         .number = &call->battle, .min = 1, .max = MAX_BATTLES},
        {"threads", "N", "Threads to play on; the results do not depend on it",
         .number = &call->threads, .min = 1, .max = SIM_MAX_THREADS},
        {"json", NULL, "Print JSON", .on = &call->json},
    };
    command_line line = {.usage = "sim [flags]",
                         .summary = "Plays battles without a server and reports how they went.",
                         .flags = flags,
                         .flag_count = COUNT_OF(flags)};
    if (!flags_parse(&line, argc, argv, status))
        return false;
    call->request.powerlevel = (int32_t)powerlevel;
    call->request.level = (int32_t)level;
    call->request.ai = (ai_kind)word_index(ai_words, AI_BEGINNER + 1, ai);
    journey_difficulty_find(call->difficulty ? call->difficulty : "normal",
                            &call->request.difficulty);
    const char *conflict = find_conflict(call);
    if (conflict)
        *status = complain(EXIT_WRONG_CALL, "%s", conflict);
    return !conflict;
}

/* Folders that cannot be played by themselves are a mod, and go on top of --data. */
static pack *load_rival(sim_call *call)
{
    text_list *rival = &call->folders[1], layers = call->folders[0];
    pack *alone = pack_load(rival->items, rival->count, NULL, NULL);
    bool is_whole =
        alone && alone->heroes.count && (alone->powerlevel_count || call->request.enemies);
    pack_free(alone);
    if (is_whole)
        return load_pack_or_complain(rival);
    if (layers.count + rival->count > FLAG_MAX_REPEATS) {
        complain(0, "--data and --against take at most %d folders together", FLAG_MAX_REPEATS);
        return NULL;
    }
    for (size_t i = 0; i < rival->count; i++)
        layers.items[layers.count++] = rival->items[i];
    *rival = layers;
    return load_pack_or_complain(rival);
}

static bool load_packs(sim_call *call)
{
    if (!call->folders[0].count)
        call->folders[0] = (text_list){{"builtin"}, 1};
    int wanted = call->folders[1].count ? 2 : 1;
    while (call->pack_count < wanted) {
        pack *loaded = call->pack_count ? load_rival(call) : load_pack_or_complain(call->folders);
        if (!loaded)
            return false;
        loaded->teamwork.enabled &= !call->no_teamwork;
        call->packs[call->pack_count++] = loaded;
    }
    return true;
}

static bool read_setup(sim_call *call)
{
    const char *path = call->setup_file;
    buffer bytes = {0}, converted = {0};
    int code = read_up_to(path, &bytes, MATCH_MAX_BYTES);
    if (code) {
        complain(0, "--setup: cannot read %s: %s", path, strerror(code));
    } else if (bytes.length > MATCH_MAX_BYTES) {
        complain(0, "--setup: %s is too large; the limit is %d KiB", path, MATCH_MAX_BYTES / 1024);
    } else {
        json_problem problem;
        call->setup =
            json_parse(without_byte_order_mark(encoding_to_utf8(buffer_span(&bytes), &converted)),
                       MATCH_MAX_DEPTH, &problem);
        if (!call->setup)
            complain(0, "--setup: %s is not JSON: %s, at byte %zu", path, problem.what,
                     problem.offset);
    }
    buffer_free(&bytes);
    buffer_free(&converted);
    call->request.setup = call->setup;
    return call->setup != NULL;
}

/* `row` picks the powerlevel when the call names none. */
static bool plan_match(sim_match *match, const sim_call *call, size_t row)
{
    sim_request request = call->request;
    if (request.powerlevel == NOT_GIVEN && row < call->packs[0]->powerlevel_count)
        request.powerlevel = call->packs[0]->powerlevels[row];
    match->pack_count = call->pack_count;
    for (int i = 0; i < call->pack_count; i++) {
        buffer error = {0};
        if (!sim_plan_init(&match->plans[i], call->packs[i], &request, &error)) {
            complain(0, "%s%s", i ? "--against: " : "", buffer_text(&error));
            buffer_free(&error);
            return false;
        }
    }
    return true;
}

static void print_report(const sim_call *call, sim_report *report)
{
    buffer labels[SIM_MAX_PACKS] = {0}, out = {0};
    for (int i = 0; i < call->pack_count; i++) {
        const text_list *folders = &call->folders[i];
        for (size_t layer = 0; layer < folders->count; layer++) {
            buffer_add_text(&labels[i], layer ? " + " : "");
            utf8_add_printable(&labels[i], folders->items[layer], strlen(folders->items[layer]));
        }
        report->pack_labels[i] = buffer_text(&labels[i]);
    }
    (call->json ? sim_report_json : sim_report_text)(&out, report);
    fwrite(out.data, 1, out.length, stdout);
    buffer_free(&out);
    for (int i = 0; i < SIM_MAX_PACKS; i++)
        buffer_free(&labels[i]);
}

static int simulate(const sim_call *call)
{
    bool is_table = call->request.powerlevel == NOT_GIVEN && !call->request.enemies &&
                    !call->request.encounter && !call->request.journey && !call->setup &&
                    call->packs[0]->powerlevel_count;
    size_t count = is_table ? call->packs[0]->powerlevel_count : 1;
    sim_match *matches = alloc_zeroed(count, sizeof *matches);
    bool planned = true;
    for (size_t i = 0; planned && i < count; i++)
        planned = plan_match(&matches[i], call, i);
    if (planned) {
        sim_progress progress = sim_progress_start(stderr, call->battles * (int64_t)count);
        for (size_t i = 0; i < count; i++)
            sim_run(&matches[i], call->battles, (int)call->threads,
                    isatty(STDERR_FILENO) ? &progress : NULL);
        sim_progress_erase(&progress);
        print_report(call, &(sim_report){matches, count, is_table, .seed = call->request.seed});
    }
    for (size_t i = 0; i < count; i++)
        sim_match_free(&matches[i]);
    free(matches);
    return planned ? EXIT_SUCCESS : EXIT_WRONG_CALL;
}

static int explain(const sim_call *call)
{
    sim_match match;
    if (!plan_match(&match, call, 0))
        return EXIT_WRONG_CALL;
    sim_explain(stdout, &match.plans[0], call->battle ? call->battle - 1 : 0);
    return EXIT_SUCCESS;
}

static void print_failure(void *context, const pack *pack, const script_failure *failure)
{
    (void)context;
    (void)pack;
    complain(0, "%s:%d: %s failed %" PRIu64 " time%s: %s", failure->file, failure->line,
             failure->hook, failure->count, failure->count == 1 ? "" : "s", failure->message);
    buffer stack = {0};
    sim_add_stack(&stack, "    ", failure->stack);
    fputs(buffer_text(&stack), stderr);
    buffer_free(&stack);
}

static int play(const sim_call *call)
{
    int status = call->explain ? explain(call) : simulate(call);
    if (fflush(stdout) != 0 || ferror(stdout))
        return complain(EXIT_JOB_FAILED, "cannot write the report: %s", strerror(errno));
    for (int i = 0; i < call->pack_count; i++)
        if (script_list_failures(call->packs[i], print_failure, NULL))
            status = EXIT_JOB_FAILED;
    return status;
}

int command_sim(int argc, char **argv)
{
    sim_call call;
    int status;
    if (!read_call(&call, argc, argv, &status))
        return status;
    if (call.setup_file && !read_setup(&call))
        return EXIT_WRONG_CALL;
    status = load_packs(&call) ? play(&call) : EXIT_JOB_FAILED;
    for (int i = 0; i < call.pack_count; i++)
        pack_free(call.packs[i]);
    cJSON_Delete(call.setup);
    return status;
}
