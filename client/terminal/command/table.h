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
extern const command entry_commands[], lobby_commands[], hero_commands[], people_commands[],
    battle_commands[];

/* The seat with that name or number (from 1), or NULL. */
const cJSON *operand_seat(const game *game, const char *who);

/* The same, or the spectator with that name or #ID. */
const cJSON *operand_person(const game *game, const char *who);

/* The pack's own spelling, if `typed` is the translation of a name in the list that starts at
 * `first`; else `typed`. */
const char *operand_name(const cJSON *first, const char *key, const char *typed);

/* A question is withdrawn when what it showed changes. So the latest state is what the player saw,
 * and the server refuses the request if its own has moved on. A script asks for no such care. */
void guard_occupant(const game *game, buffer *fields, const cJSON *seat);

#endif
