#include "tests/terminal/window.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/link/link.h"

enum { MAX_WORDS = 40, RETRY_MS = 30 };

/* The trap lets the shell outlive a Ctrl-C without making the game ignore it. */
static const char wrapper[] =
    "trap : INT; before=$(stty -g); env \"$@\"; echo \"status $?\"; "
    "[ \"$before\" = \"$(stty -g)\" ] && echo terminal restored; exec cat";

typedef struct word_list {
    const char *words[MAX_WORDS];
    size_t count;
} word_list;

static void add_words(word_list *list, const char *const *words)
{
    for (; words && *words && list->count < MAX_WORDS - 1; words++)
        list->words[list->count++] = *words;
}

static word_list tmux_words(fixture *fixture)
{
    word_list list = {0};
    add_words(&list, WORDS("tmux", "-u", "-f", "/dev/null", "-S", fixture_path(fixture, "tmux")));
    return list;
}

static const char *run(fixture *fixture, const word_list *list)
{
    process *tmux = process_start(fixture, list->words);
    if (process_finish(tmux) != 0)
        fail_msg("tmux: %s", tmux->text.data);
    return tmux->text.data;
}

window window_open(fixture *fixture, const char *name, const char *const *variables,
                   const char *const *arguments)
{
    word_list list = tmux_words(fixture);
    add_words(&list, WORDS("new-session", "-d", "-s", name, "-x", "80", "-y", "24"));
    add_words(&list, WORDS("sh", "-c", wrapper, "sh", "TERM=screen"));
    add_words(&list, variables);
    add_words(&list, WORDS(ONCEMORE_PROGRAM, "play"));
    add_words(&list, arguments);
    fixture->has_tmux = true;
    run(fixture, &list);
    return (window){fixture, name};
}

const char *window_tmux(window window, const char *command, const char *const *arguments)
{
    char target[64];
    snprintf(target, sizeof target, "=%s:", window.name);
    word_list list = tmux_words(window.fixture);
    add_words(&list, WORDS(command, "-t", target));
    add_words(&list, arguments);
    return run(window.fixture, &list);
}

void window_resize(window window, const char *columns, const char *rows)
{
    window_tmux(window, "resize-window", WORDS("-x", columns, "-y", rows));
}

const char *window_expect(window window, const char *const *texts)
{
    for (int64_t deadline = link_now_ms() + PATIENCE_MS;; poll(NULL, 0, RETRY_MS)) {
        const char *screen = window_tmux(window, "capture-pane", WORDS("-p"));
        const char *const *text = texts;
        while (*text && (**text == '!' ? !strstr(screen, *text + 1) : !!strstr(screen, *text)))
            text++;
        if (!*text)
            return screen;
        if (link_now_ms() > deadline) {
            fputs(screen, stderr);
            fail_msg("the screen never matched \"%s\"", *text);
        }
    }
}

const char *window_styled(window window)
{
    return window_tmux(window, "capture-pane", WORDS("-p", "-e"));
}

pid_t window_game(window window)
{
    const char *shell = window_tmux(window, "display-message", WORDS("-p", "#{pane_pid}"));
    return child_of((pid_t)strtol(shell, NULL, 10));
}

void window_command(window player, const char *command)
{
    PRESS(player, "/", command, "Enter");
}

window window_open_as(fixture *fixture, const char *name, const char *hero, const char *address)
{
    return window_open(fixture, name, NULL, WORDS("--name", name, "--hero", hero, address));
}

static window start_alone(window player, const char *start)
{
    EXPECT(player, "New game with bots");
    window_command(player, "create");
    EXPECT(player, "Lobby");
    window_command(player, start);
    EXPECT(player, "Your turn");
    return player;
}

window window_start_battle(fixture *fixture, const char *const *variables, const char *name,
                           const char *start)
{
    const char *const *arguments = WORDS("--name", name, "--hero", "Mage", "--data", TEST_PACK);
    return start_alone(window_open(fixture, "player", variables, arguments), start);
}

window window_start_epic(fixture *fixture, const char *start)
{
    const char *const *arguments = WORDS("--name", "Ada", "--hero", "Knight", "--speed", "fast",
                                         "--data", TEST_PACK, "--data", EPIC_PACK);
    return start_alone(window_open(fixture, "player", NULL, arguments), start);
}

void window_win(window player, const char *command)
{
    window_command(player, command);
    EXPECT(player, "VICTORY", "go on");
    PRESS(player, "Space");
    EXPECT(player, "!go on");
}

void window_gather_with(fixture *fixture, const char *const *flags, window *ada, window *bo)
{
    fixture_serve(fixture, flags);
    *ada = window_open_as(fixture, "Ada", "Mage", fixture->address);
    EXPECT(*ada, "Create a room");
    PRESS(*ada, "Enter");
    const char *link = fixture_invite(fixture, strstr(EXPECT(*ada, "/r/", "Lobby"), "/r/") + 3);
    *bo = window_open_as(fixture, "Bo", "Gambler", link);
    EXPECT(*ada, "Bo joins");
    EXPECT(*bo, "The host starts the battle");
}

void window_gather(fixture *fixture, window *ada, window *bo)
{
    window_gather_with(fixture, NULL, ada, bo);
}
