#include "client/terminal/game/signals.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t caught;

static void note(int number)
{
    caught = number;
}

static void handle(const int *numbers, void (*handler)(int), int flags)
{
    for (; *numbers; numbers++) {
        struct sigaction before, action = {.sa_handler = handler, .sa_flags = flags};
        /* One that is ignored, as under nohup, stays so. */
        if (sigaction(*numbers, NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(*numbers, &action, NULL);
    }
}

void signals_catch(void)
{
    handle((const int[]){SIGINT, SIGTERM, SIGHUP, SIGQUIT, 0}, note, 0);
    handle((const int[]){SIGPIPE, 0}, SIG_IGN, 0);
}

bool signals_want_exit(void)
{
    return caught;
}

void signals_deliver(void)
{
    if (!caught)
        return;
    signal(caught, SIG_DFL);
    raise(caught);
}

void signals_on_crash(void (*last_words)(int))
{
    handle((const int[]){SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, 0}, last_words,
           (int)SA_RESETHAND);
}
