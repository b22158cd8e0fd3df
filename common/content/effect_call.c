#include "common/content/effect_call.h"

#include "common/content/loader.h"

typedef struct first_problem {
    buffer *text;
    const node *member; /* if set, only what is wrong with this one counts */
    bool is_found;
} first_problem;

static bool concerns(const pack_diagnostic *diagnostic, const node *member)
{
    size_t length = strlen(member->key);
    return strncmp(diagnostic->field, member->key, length) == 0 &&
           strchr("[", diagnostic->field[length]) &&
           (member->type != NODE_NULL || !diagnostic->is_error);
}

static void keep_first(void *context, const pack_diagnostic *diagnostic)
{
    first_problem *problem = context;
    if (problem->is_found || (problem->member && !concerns(diagnostic, problem->member)))
        return;
    buffer_add_format(problem->text, "%s%s%s", diagnostic->field, *diagnostic->field ? ": " : "",
                      diagnostic->message);
    problem->is_found = true;
}

static bool read_effect(const pack *pack, const node *object, arena *lists, effect_def *effect,
                        first_problem problem)
{
    pack_storage view = *pack->storage;
    view.arena = *lists;
    entry_draft owner = {0};
    buffer written = {0};
    loader loader = {.storage = &view,
                     .suggestion_budget = SUGGESTION_BUDGET / 1000,
                     .out = &written,
                     .draft = &owner,
                     .is_finished = true};
    memset(effect, 0, sizeof *effect);
    read_record(&loader, &effect_table, object, effect);
    diagnostics_deliver(&loader.found, keep_first, &problem);
    *lists = view.arena;
    buffer_free(&written);
    free_loader(&loader);
    return !problem.is_found;
}

bool pack_read_effect(const pack *pack, const node *object, arena *lists, effect_def *effect,
                      buffer *problem)
{
    return read_effect(pack, object, lists, effect, (first_problem){.text = problem});
}

bool pack_check_effect_member(const pack *pack, const char *word, node *member, buffer *problem)
{
    node kind = {NODE_STRING, .key = "do", .text = word, .next = member};
    arena lists = {0};
    effect_def effect;
    bool is_sound = read_effect(pack, &(node){NODE_OBJECT, .first = &kind}, &lists, &effect,
                                (first_problem){problem, member, false});
    arena_free(&lists);
    return is_sound;
}
