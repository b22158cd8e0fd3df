#include "server/commands/pack_flags.h"

#include "common/script/load.h"
#include "server/commands/commands.h"

static void print_error(void *context, const pack_diagnostic *diagnostic)
{
    (void)context;
    if (diagnostic->is_error)
        complain(EXIT_JOB_FAILED, "%s", diagnostic->text);
}

pack *load_pack_or_complain(const text_list *folders)
{
    return scripted_pack_load(folders->items, folders->count, print_error, NULL);
}
