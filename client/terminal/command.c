#include "client/terminal/command.h"

#include <stdlib.h>
#include <strings.h>

#include "client/terminal/menu.h"
#include "common/text/alloc.h"
#include "common/text/utf8.h"

enum { HELP_COLUMN = 24 };

static void open_menu(game *game, const char *name)
{
    if (!menu_open(game, name))
        game_notice(game, "There is no menu \"%s\" here.", name);
}

static void go_back(game *game, const char *unused)
{
    (void)unused;
    game->menu = MENU_MAIN;
}

static void show_help(game *game, const char *unused)
{
    (void)unused;
    game->wants_help = true;
}

static void quit(game *game, const char *unused)
{
    (void)unused;
    game->finished = true;
}

static const command general_commands[] = {
    {"menu", "NAME", NULL, ANYWHERE, open_menu},
    {"back", "", "Close the open list", ANYWHERE, go_back},
    {"help", "", "Show this", ANYWHERE, show_help},
    {"quit", "", "Stop playing and keep your seat", ANYWHERE, quit},
    {0},
};

static const command *const tables[] = {entry_commands, room_commands, battle_commands,
                                        general_commands};

static const command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const command *command = tables[i]; command->name; command++)
            if (strcasecmp(name, command->name) == 0)
                return command;
    return NULL;
}

static bool is_entering(const game *game)
{
    const session *session = &game->session;
    return session->token.length || session_awaits(session, "room.create") ||
           session_awaits(session, "room.join") || session_awaits(session, "room.quickjoin");
}

static void dispatch(game *game, const char *name, const char *operands)
{
    const command *command = find_command(name);
    if (!command) {
        game_notice(game, "There is no command \"%.40s\"; try help.", name);
    } else if (command->place == IN_ROOM && !game->seated) {
        game_notice(game, "You are not in a room; try solo, create or join.");
    } else if (command->place == OUTSIDE && game->seated) {
        game_notice(game, "You are in a room already; leave it first.");
    } else if (command->place == OUTSIDE && is_entering(game)) {
        game_notice(game, "Still waiting for the server.");
    } else {
        command->run(game, operands);
    }
}

void command_run(game *game, const char *line)
{
    line += strspn(line, " /");
    size_t length = strlen(line);
    while (length && line[length - 1] == ' ')
        length--;
    if (!length)
        return;
    char *name = alloc_copy(line, length), *operands = name + strcspn(name, " ");
    if (*operands)
        *operands++ = '\0';
    dispatch(game, name, operands + strspn(operands, " "));
    free(name);
}

void command_answer(game *game, const char *answer)
{
    game->prompt.question = NULL;
    if (!answer[strspn(answer, " ")])
        answer = text_of(&game->prompt.fallback);
    if (!*answer)
        return;
    buffer line = {0};
    buffer_add_format(&line, "%s %s", text_of(&game->prompt.command), answer);
    command_run(game, buffer_text(&line));
    buffer_free(&line);
}

void command_add_help(buffer *out)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const command *command = tables[i]; command->name; command++) {
            if (!command->help)
                continue;
            buffer_add_format(out, "  " CYAN "%s " PLAIN "%-*s%s\n", command->name,
                              HELP_COLUMN - (int)strlen(command->name), command->operands,
                              command->help);
        }
    }
}

int command_number(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    return digits && digits <= 6 && !text[digits] ? (int)strtol(text, NULL, 10) : -1;
}

const cJSON *command_find_seat(const game *game, const char *who)
{
    const cJSON *numbered = dump_seat(game_room(game), command_number(who) - 1);
    if (numbered)
        return numbered;
    FOR_EACH_IN (seat, game_room(game), "seats") {
        if (name_equals(json_get_text(seat, "name"), who))
            return seat;
    }
    return NULL;
}
