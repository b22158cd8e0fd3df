/* A small battle whose numbers are easy to foresee. */
#ifndef ONCEMORE_TESTS_DUEL_H
#define ONCEMORE_TESTS_DUEL_H

#include "tests/support/check.h"
#include "tests/support/player.h"
#include "tests/support/scratch.h"

/* A Hero whose attack never misses and deals `dice`, and a Dummy that passes. */
const char *duel_pack(const char *name, const char *dice, int dummy_hp);

/* Creates a room with a fixed seed and a manual clock, and starts the battle. */
player duel_start(const test_server *server);

/* Closes the player's connection and takes the seat up again on this server. */
void duel_resume(player *me, const test_server *server);

int64_t dummy_hp(const player *me);

#endif
