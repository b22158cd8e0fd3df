#include "client/terminal/game/private_server.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "common/text/alloc.h"
#include "common/text/buffer.h"

static bool is_running(const child_server *child)
{
    siginfo_t ended = {0};
    return child->pid &&
           waitid(P_PID, (id_t)child->pid, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           !ended.si_pid;
}

static bool start(private_server *server, const char *database, char error[LINK_ERROR_BYTES])
{
    const char *fixed[] = {"--host", "127.0.0.1", "--db", database};
    const play_settings *settings = server->settings;
    const char **arguments =
        alloc_zeroed(COUNT_OF(fixed) + 2 * settings->pack_count + 2, sizeof *arguments);
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        arguments[count++] = fixed[i];
    for (size_t i = 0; i < settings->pack_count; i++) {
        arguments[count++] = "--data";
        arguments[count++] = settings->packs[i];
    }
    if (settings->pack_count)
        arguments[count++] = "--watch";
    bool started =
        child_server_start(&server->child, &(child_options){.arguments = arguments}, error);
    free(arguments);
    return started;
}

bool private_server_ensure(private_server *server, char error[LINK_ERROR_BYTES])
{
    if (is_running(&server->child))
        return true;
    private_server_stop(server);
    const play_settings *settings = server->settings;
    buffer path = {0};
    buffer_add_format(&path, "%s/solo.db", settings->state_folder);
    server->why_not[0] = '\0';
    /* Trying out a pack must not move the saved campaigns onto it. */
    server->stores = !settings->pack_count && *settings->state_folder &&
                     start(server, buffer_text(&path), server->why_not);
    buffer_free(&path);
    return server->stores || start(server, "none", error);
}

void private_server_stop(private_server *server)
{
    if (server->child.pid)
        child_server_stop(&server->child, SIGTERM);
}
