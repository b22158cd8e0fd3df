#include "tests/builtin/builtin.h"

#include <sodium.h>

#include "common/script/script.h"

static void count_problem(void *context, const pack_diagnostic *diagnostic)
{
    print_error("%s\n", diagnostic->text);
    ++*(int *)context;
}

int load_builtin(void **state)
{
    int problems = sodium_init() < 0;
    *state = pack_load(NULL, 0, count_problem, &problems);
    if (*state)
        script_attach(*state, count_problem, &problems);
    return problems ? -1 : 0;
}

int free_builtin(void **state)
{
    pack_free(*state);
    return 0;
}

pack_index must_find(const pack *pack, pack_kind kind, const char *name)
{
    pack_index found = pack_find(pack, kind, name);
    if (found == PACK_NONE)
        fail_msg("the pack has no \"%s\"", name);
    return found;
}

void assert_between(const char *what, double value, double low, double high)
{
    if (value < low || value > high)
        fail_msg("%s: %.1f is not within %.1f to %.1f", what, value, low, high);
}
