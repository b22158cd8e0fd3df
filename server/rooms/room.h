/* A room in memory. It does one thing at a time: while the store has a job of it, requests queue,
 * so `state` is only ever seen by clients as the store has it. */
#ifndef ONCEMORE_ROOMS_ROOM_H
#define ONCEMORE_ROOMS_ROOM_H

#include <uthash.h>

#include "server/rooms/listing.h"
#include "server/rooms/session.h"
#include "server/rooms/state.h"

/* Spectators are not stored: a pass lasts while the room is in memory. */
typedef struct spectator_pass {
    char name[PLAYER_NAME_SIZE];
    token_hash token;
    session *holder;
} spectator_pass;

struct room {
    rooms *hub;
    char code[STORE_CODE_SIZE];
    UT_hash_handle hh;
    bool in_public_list;
    room *previous_public, *next_public;
    listing listed;

    session *members, *players[PARTY_SEATS];
    spectator_pass *passes;
    int pass_count, next_pass, spectators;
    bool presence_changed; /* since the last broadcast */

    session *queue;
    session *requester; /* whose change is being stored */
    bool advancing, has_job, abandoned;
    bool changed; /* `state` is ahead of the store */
    store_job job;
    void (*job_done)(room *room);
    int64_t submitted_us;
    uint64_t lease;

    buffer snapshot; /* as last stored, to fall back on; empty for a room that never was */
    pack_pair packs; /* that it names, held */
    buffer next_snapshot, next_listing, replay_part;
    pack_pair next_packs;
    buffer events; /* of combat_event, not yet broadcast */

    int64_t seq;
    uint8_t seed_hash[SEED_HASH_BYTES];
    int64_t ticked_ms, retry_at_ms, alarm_at_ms; /* on the world's clock */
    rooms_alarm alarm;

    room_state state;
};

static inline bool room_is_fighting(const room *room)
{
    return room->state.battles && !room->state.battle.outcome;
}

static inline int64_t room_turn(const room *room)
{
    return room->state.first_turn + room->state.battle.actions;
}

room *room_find(rooms *hub, const char *code);
room *room_new(rooms *hub, const char *code);
void room_rename(room *room, const char *code);
void room_free(room *room);

/* Gives the room a session's request, to serve when its turn comes. */
void room_enqueue(room *room, session *session);
session *room_dequeue(room *room);
void room_forget_request(room *room, session *session);

/* Does whatever is next: a request, a timer, the bots' turns, or leaving memory. */
void room_advance(room *room);

/* Reads a room that was just made by room_new from the store. */
void room_load(room *room);

/* Gives up the lease and then leaves memory. */
void room_release(room *room);

/* Another node may have the room: nothing more of it is stored or acknowledged. */
void room_abandon(room *room);

/* Frees the room and starts the requests that waited for it afresh. */
void room_retire(room *room);

/* The room's one job: fill in what it needs, then submit it. */
store_job *room_begin_job(room *room, store_job_kind kind);
void room_submit(room *room, void (*done)(struct room *room));

#endif
