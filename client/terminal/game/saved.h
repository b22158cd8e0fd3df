/* The seats that this user can go back to, in a private file that several clients may share. */
#ifndef ONCEMORE_TERMINAL_SAVED_H
#define ONCEMORE_TERMINAL_SAVED_H

#include "common/text/json_read.h"

/* In place of an address: the private server's port changes with every run. */
#define SAVED_PRIVATE "private"

enum { SAVED_MAX_SEATS = 500 };

typedef struct saved_seat {
    const char *server, *room, *token, *name;
    const char *hero, *friends;
    const char *last_replay; /* of the last battle whose end was shown; NULL if unknown */
    int level;               /* 0 if unknown */
    bool spectator, is_match;
    const char *return_url; /* a match's, or "" */
    bool refused;           /* by a server that knew the room */
    bool in_use;            /* by another client that is running */
    int64_t time;
} saved_seat;

typedef struct saved_games {
    int folder;  /* a descriptor, or -1 */
    cJSON *file; /* owns the text */
    const char *name;
    saved_seat seats[SAVED_MAX_SEATS]; /* the latest first */
    int count;
    int claim; /* a descriptor that marks our own seat as in use, or -1 */
} saved_games;

void saved_open(saved_games *games, const char *folder);

/* These three give NULL, or what went wrong; each leaves `games` as the file now is. */
const char *saved_load(saved_games *games);
const char *saved_remember(saved_games *games, const saved_seat *seat, const char *player_name);
const char *saved_forget(saved_games *games, const char *token);

void saved_mark_refused(saved_games *games, const char *token);

const saved_seat *saved_find(const saved_games *games, const char *token);
bool saved_is_private(const saved_seat *seat);

/* Made on first use; "" if it cannot be kept. */
const char *saved_secret(saved_games *games);

/* Marks our seat as no longer in use. */
void saved_release(saved_games *games);

void saved_free(saved_games *games);

#endif
