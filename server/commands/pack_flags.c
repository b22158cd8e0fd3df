#include "server/commands/pack_flags.h"

#include "common/script/script.h"
#include "server/commands/commands.h"

static void print_error(void *context, const pack_diagnostic *diagnostic)
{
    (void)context;
    if (diagnostic->is_error)
        complain(EXIT_JOB_FAILED, "%s", diagnostic->text);
}

pack *load_playable_pack(const char *const *folders, size_t count, pack_report *report,
                         void *context)
{
    pack *loaded = pack_load(folders, count, report, context);
    if (!loaded || script_attach(loaded, report, context))
        return loaded;
    pack_free(loaded);
    return NULL;
}

pack *load_pack_or_complain(const text_list *folders)
{
    return load_playable_pack(folders->items, folders->count, print_error, NULL);
}
