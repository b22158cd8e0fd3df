/* A room in memory. It does one thing at a time: while the store has a job of it, requests queue,
 * so `state` is only ever seen by clients as the store has it. */
#ifndef ONCEMORE_ROOMS_ROOM_H
#define ONCEMORE_ROOMS_ROOM_H

#include <uthash.h>

#include "server/rooms/session.h"
#include "server/rooms/state.h"

/* Spectators are not stored: a pass lasts while the room is in memory. */
typedef struct spectator_pass {
    char name[PLAYER_NAME_SIZE];
    uint64_t look; /* of the name */
    int64_t id;    /* 0 for a pass that is void */
    token_hash token;
    identity identity;
    session *holder;
    budget_meter chat;
} spectator_pass;

typedef struct kept_lines {
    buffer text;
    int count;
} kept_lines;

struct room {
    rooms *hub;
    char code[STORE_CODE_SIZE];
    UT_hash_handle hh;
    index_entry entry;

    session *members, *players[PARTY_SEATS];
    spectator_pass *passes, *voided_pass; /* the second by the request in hand */
    int64_t passes_issued;
    int pass_count, next_pass, spectators;
    bool presence_changed, audience_changed; /* since the last broadcast: players, spectators */
    int64_t audience_paced_ms;

    session *queue;
    session *requester; /* whose change is being stored */
    bool advancing, has_job, abandoned;
    bool changed;        /* `state` is ahead of the store */
    bool closing;        /* the next commit deletes it */
    store_record record; /* if it has a kind, it goes with the next commit */
    bool conflicted;     /* the last commit failed over its record */
    store_job job;
    void (*job_done)(room *room);
    int64_t submitted_us;
    uint64_t lease;

    buffer snapshot; /* as last stored, to fall back on; empty for a room that never was */
    pack_pair packs; /* that it names, held */
    buffer next_snapshot, next_listing, replay_part, match_bytes;
    pack_pair next_packs;
    buffer events; /* of combat_event, not yet broadcast */
    buffer past, next_past;
    int64_t stored_host_active_ms;

    kept_lines chat, log;
    int64_t chat_lines_said;
    buffer news, fresh_news;
    bool told_covered[PARTY_SEATS]; /* in this absence */

    budget_meter seat_chat[PARTY_SEATS], spectator_chat;
    bool owes_battle;
    char payer[ADDRESS_SIZE];
    /* For slow readers: since when it waits, or 0, and when it will have all its patience back. */
    int64_t waiting_since_ms, patient_at_ms;

    int64_t seq;
    struct draft *draft;    /* while its turn is being stored */
    patch_base *patch_base; /* only while a member wants patches */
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
