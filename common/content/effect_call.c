#include "common/content/effect_call.h"

#include "common/content/loader.h"

static void keep_first(void *context, const pack_diagnostic *diagnostic)
{
    buffer **problem = context;
    if (*problem)
        buffer_add_format(*problem, "%s%s%s", diagnostic->field, *diagnostic->field ? ": " : "",
                          diagnostic->message);
    *problem = NULL;
}

bool pack_read_effect(const pack *pack, const node *object, arena *lists, effect_def *effect,
                      buffer *problem)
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
    bool is_sound = !loader.found.errors && !loader.found.warnings;
    diagnostics_deliver(&loader.found, keep_first, &problem);
    *lists = view.arena;
    buffer_free(&written);
    free_loader(&loader);
    return is_sound;
}
