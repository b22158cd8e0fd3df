/* Everything a player can do is a line of text: typed, piped in, or held by a menu entry. */
#ifndef ONCEMORE_TERMINAL_COMMAND_H
#define ONCEMORE_TERMINAL_COMMAND_H

#include "client/terminal/game.h"

typedef enum command_place { ANYWHERE, OUTSIDE, IN_ROOM } command_place;

typedef struct command {
    const char *name, *operands;
    const char *help; /* NULL for one that only menus use */
    command_place place;
    void (*run)(game *game, const char *operands);
} command;

/* Each ends with an entry that has no name. */
extern const command entry_commands[], room_commands[], battle_commands[];

void command_run(game *game, const char *line);

/* Completes the open prompt's command. */
void command_answer(game *game, const char *answer);

/* Goes back to the seat that is saved for this room, or joins it. */
void command_accept_invite(game *game, const char *room, bool spectate);

void command_add_help(buffer *out);

/* The whole text as a number from 0 to 999,999, or -1. */
int command_number(const char *text);

/* The seat with that name or number (from 1), or NULL. */
const cJSON *command_find_seat(const game *game, const char *who);

#endif
