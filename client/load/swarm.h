/* The parts of a load run. swarm.c has its sockets and timers, bot.c what a bot says and does,
 * plan.c how it picks its move, and load.c the phases. */
#ifndef ONCEMORE_LOAD_SWARM_H
#define ONCEMORE_LOAD_SWARM_H

#include "client/link/link.h"
#include "client/load/glimpse.h"
#include "client/load/ledger.h"
#include "client/load/load.h"

enum { WHEEL_MS = 4096 };

typedef enum swarm_phase {
    PHASE_SEATING,
    PHASE_PLAYING,
    PHASE_SETTLING,
    PHASE_LEAVING
} swarm_phase;

typedef enum bot_request {
    ASKED_NOTHING,
    ASKED_FOR_PATCHES,
    ASKED_TO_ENTER, /* create or join */
    ASKED_TO_RESUME,
    ASKED_TO_START,
    ASKED_TO_ACT,
    ASKED_FOR_STATE,
    ASKED_TO_LEAVE,
} bot_request;

typedef struct bot_move {
    bot_request kind; /* ASKED_NOTHING, ASKED_TO_START or ASKED_TO_ACT */
    int64_t turn;
    buffer request;
} bot_move;

typedef struct load_bot {
    struct load_room *room;
    int number; /* in its room; 0 creates it */

    server_link *link;
    link_address address;
    size_t node; /* which of the given addresses it tries next */
    bool redirected, watched_open;
    short watched_events;

    bool greeted, gets_patches, seated; /* on this link */
    int64_t wire_bytes;                 /* of this link, as far as they are tallied */
    bool checked;                       /* it has read the room's state since play stopped */
    int64_t seat;
    char token[160];
    char seedhash[17]; /* of the battle for which `participant` holds */
    int64_t participant;
    glimpse seen;
    player_ledger ledger;

    bot_move plan;       /* what the last state calls for */
    bot_move unanswered; /* a choice, kept until the server takes or refuses it */
    int64_t chosen_us, turn_when_sent;
    bot_request asked;
    int64_t heard_ms; /* when it last asked, or heard anything while not waiting for an answer */
    int failures;     /* in a row */

    int64_t wake_ms; /* 0 unless it is on the wheel */
    struct load_bot *prev, *next;
} load_bot;

typedef struct load_room {
    load_bot bots[LOAD_MAX_PLAYERS];
    char code[33];
    bool active, filled;
    room_ledger ledger;
} load_room;

typedef struct swarm {
    const load_options *options;
    load_result *result;
    load_room *rooms;
    swarm_phase phase;
    bool answered; /* some server has said something */
    bool full;     /* a limit was met while seating */
    bool doomed;   /* going on would not help */
    char last_error[LINK_ERROR_BYTES];

    int poller;
    int64_t now_ms, wheel_ms;
    load_bot *wheel[WHEEL_MS];
    uint64_t chance;
} swarm;

/* Serves the sockets and timers that are ready, waiting up to `wait_ms` for the first. */
void swarm_turn(swarm *all, int wait_ms);

void swarm_disconnect(swarm *all, load_bot *bot);

/* Connects first, if need be. */
void swarm_send(swarm *all, load_bot *bot, span request);

/* Calls bot_wake after `delay_ms`, in place of any earlier such call. */
void swarm_wake_in(swarm *all, load_bot *bot, int64_t delay_ms);

uint32_t swarm_random(swarm *all, uint32_t bound);

/* Does whatever comes next, unless it waits for an answer or a timer. */
void bot_nudge(swarm *all, load_bot *bot);
void bot_wake(swarm *all, load_bot *bot);
void bot_hear(swarm *all, load_bot *bot, const char *message);
void bot_lose_link(swarm *all, load_bot *bot, const char *why);
void bot_check_silence(swarm *all, load_bot *bot);

/* Reads what it has just seen into the ledger and the plan. */
void bot_read_state(swarm *all, load_bot *bot);

/* Disconnects its bots and forgets their seats. */
void room_clear(swarm *all, load_room *room);

#endif
