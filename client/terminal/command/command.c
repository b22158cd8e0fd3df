#include "client/terminal/command/command.h"

#include <stdlib.h>
#include <strings.h>

#include "client/terminal/command/table.h"
#include "client/terminal/game/entry.h"
#include "client/terminal/text/terms.h"
#include "common/text/alloc.h"

enum { HELP_COLUMN = 24 };

/* Those that have no command of their own. */
static const struct {
    const char *name;
    menu_kind kind;
    bool in_room;
} menus[] = {
    {"solo", MENU_SOLO, false},    {"saved", MENU_SAVED, false},
    {"bot", MENU_BOT, true},       {"heroes", MENU_HEROES, true},
    {"room", MENU_ROOM, true},     {"person", MENU_PERSON, true},
    {"leave", MENU_LEAVE, true},   {"difficulty", MENU_DIFFICULTY, true},
    {"spells", MENU_SPELLS, true}, {"items", MENU_ITEMS, true},
};

static void open_menu(game *game, const char *text)
{
    size_t length = strcspn(text, " ");
    long subject = strtol(text + length, NULL, 10);
    for (size_t i = 0; i < COUNT_OF(menus); i++) {
        if (strlen(menus[i].name) == length && strncmp(menus[i].name, text, length) == 0 &&
            menus[i].in_room == game->seated && subject > -INT32_MAX && subject < INT32_MAX) {
            game_open(game, menus[i].kind, (int)subject);
            return;
        }
    }
    game_notice(game, "There is no menu \"%s\" here.", text);
}

static void confirm(game *game, const char *unused)
{
    (void)unused;
    if (game->menu != MENU_CONFIRM)
        return;
    game->menu = MENU_MAIN;
    game->note.is_confirmed = true;
    command_run(game, text_of(&game->note.command));
    game->note.is_confirmed = false;
}

static void go_back(game *game, const char *unused)
{
    (void)unused;
    if (!game_is_searching(game))
        game->menu = MENU_MAIN;
    buffer_free(&game->search.text);
}

static void find(game *game, const char *text)
{
    if (!*text)
        game_ask(game, "Find", "find", "");
    text_set(&game->search.text, text);
    game->search.menu = game->menu;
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
    {"menu", "NAME [SUBJECT]", NULL, ANYWHERE, open_menu, NULL},
    {"confirm", "", NULL, ANYWHERE, confirm, NULL},
    {"find", "TEXT", "Narrow the open list to the names with this in them", ANYWHERE, find, NULL},
    {"back", "", "Close the open list", ANYWHERE, go_back, NULL},
    {"help", "", "Show this", ANYWHERE, show_help, NULL},
    {"quit", "", "Stop playing and keep your seat", ANYWHERE, quit, NULL},
    {0},
};

static const command *const tables[] = {entry_commands,  lobby_commands,  hero_commands,
                                        people_commands, battle_commands, general_commands};

static const command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const command *command = tables[i]; command->name; command++)
            if (strcasecmp(name, command->name) == 0)
                return command;
    return NULL;
}

static bool asks_first(game *game, const command *command, const char *operands)
{
    if (game->is_scripted || game->note.is_confirmed || !command->warn)
        return false;
    note *question = &game->note;
    question->title.length = question->text.length = question->command.length = 0;
    question->shows_reclaims = false;
    command->warn(game, operands, question);
    if (!question->title.length)
        return false;
    buffer_add_format(&question->command, "%s %s", command->name, operands);
    game->menu = MENU_CONFIRM;
    return true;
}

static void dispatch(game *game, const char *name, const char *operands)
{
    const command *command = find_command(name);
    if (!command) {
        game_notice(game, "There is no command \"%.40s\"; try help.", name);
    } else if (command->place == IN_ROOM && !game->seated) {
        game_notice(game, "You are not in a room; try play, create or join.");
    } else if (command->place == OUTSIDE && game->seated) {
        game_notice(game, "You are in a room already; leave it first.");
    } else if (command->place == OUTSIDE && entry_is_pending(game)) {
        game_notice(game, "Still waiting for the server.");
    } else if (!asks_first(game, command, operands)) {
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

static mechanic mechanic_of(const command *command)
{
    if (IS_ONE_OF(command->name, "roll", "share"))
        return MECHANIC_DICE;
    if (IS_ONE_OF(command->name, "baton", "allout"))
        return MECHANIC_TEAM_MOVES;
    return strcmp(command->name, "guard") == 0 ? MECHANIC_GUARD : MECHANIC_ALWAYS;
}

void command_add_help(buffer *out)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const command *command = tables[i]; command->name; command++) {
            if (!command->help || !game_has(mechanic_of(command)))
                continue;
            buffer_add_format(out, "  " CYAN "%s " PLAIN "%-*s%s\n", command->name,
                              HELP_COLUMN - (int)strlen(command->name), command->operands,
                              command->help);
        }
    }
}
