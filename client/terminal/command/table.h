/* The tables of commands, and what their handlers share. */
#ifndef ONCEMORE_TERMINAL_COMMAND_TABLE_H
#define ONCEMORE_TERMINAL_COMMAND_TABLE_H

#include "client/terminal/game/game.h"

typedef enum command_place { ANYWHERE, OUTSIDE, IN_ROOM } command_place;

typedef struct command {
    const char *name, *operands;
    const char *help; /* NULL for one that only menus use */
    command_place place;
    void (*run)(game *game, const char *operands);

    /* Says what would be lost for good, if anything; a person is then asked first. May be NULL. */
    void (*warn)(const game *game, const char *operands, note *question);
} command;

/* Each ends with an entry that has no name. */
extern const command entry_commands[], lobby_commands[], people_commands[], battle_commands[];

/* The seat with that name or number (from 1), or NULL. */
const cJSON *operand_seat(const game *game, const char *who);

/* The same, or the spectator with that name or #ID. */
const cJSON *operand_person(const game *game, const char *who);

#endif
