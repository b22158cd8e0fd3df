/* A room in memory. It does one thing at a time: while the store has a job of it, requests queue,
 * so `state` is only ever seen by clients as the store has it. Start reading at scheduler.c. */
#ifndef ONCEMORE_ROOMS_RUNTIME_ROOM_H
#define ONCEMORE_ROOMS_RUNTIME_ROOM_H

#include <uthash.h>

#include "protocol/dump.h"
#include "server/rooms/runtime/session.h"

/* members.c */
typedef struct room_members {
    session *list, *players[PARTY_SEATS];
    bool players_changed; /* since the last broadcast */
} room_members;

typedef struct held_pass {
    spectator_pass pass;
    uint64_t look; /* of the name */
    session *holder;
    budget_meter chat;
} held_pass;

/* audience.c */
typedef struct room_audience {
    held_pass *passes, *voided; /* the second by the request in hand */
    int64_t issued;
    int pass_count, next_pass, watching;
    bool changed; /* since the last broadcast */
    int64_t paced_ms;
} room_audience;

typedef enum room_fate { ROOM_STAYS, ROOM_LEAVES_MEMORY } room_fate;
typedef room_fate job_sequel(room *room);

/* scheduler.c. Its times are hub_running_ms. */
typedef struct room_schedule {
    session *queue;
    session *requester; /* whose change is being stored */
    bool advancing, has_job, abandoned;
    store_job job;
    job_sequel *sequel;
    uint64_t lease;
    int64_t ticked_ms, retry_at_ms, alarm_at_ms;
    rooms_alarm alarm;
    /* For slow readers: since when it waits, or 0, and when it will have all its patience back. */
    int64_t waiting_since_ms, patient_at_ms;
} room_schedule;

/* commit.c: one copy of the room in the store. */
typedef struct room_copy {
    buffer snapshot;
    pack_pair packs; /* that it names, held */
    buffer battle_log;
} room_copy;

/* What has happened since the last broadcast. A failed write takes all of it back. */
typedef struct room_changes {
    bool unstored; /* `state` is ahead of the store */
    bool closing;  /* the next commit deletes the room */
    buffer events; /* of combat_event */
    uint64_t script_work;
    buffer replay_part, news;
    buffer script_lines; /* for the host under --watch: messages, each with a NUL */
    int script_line_count;
    room_copy copy; /* being written; its log is empty unless a battle has started */
    buffer listing, match_record;
    int64_t submitted_us;
} room_changes;

typedef struct kept_lines {
    buffer text;
    int count;
    int64_t total; /* since the room was loaded */
} kept_lines;

/* history.c */
typedef struct room_history {
    kept_lines chat, log;
    buffer news;
    int64_t last_line;              /* of chat or news */
    bool told_covered[PARTY_SEATS]; /* in this absence */
} room_history;

/* spending.c */
typedef struct room_spending {
    budget_meter seat_chat[PARTY_SEATS], spectator_chat;
    bool owes_battle;
    char payer[ADDRESS_SIZE];
} room_spending;

/* broadcast.c */
typedef struct room_output {
    int64_t seq, seq_at_sweep;
    struct draft *draft;    /* while its turn is being stored */
    kept_state *kept_state; /* only while a member wants patches */
    uint8_t seed_hash[SEED_HASH_BYTES];
} room_output;

struct room {
    rooms *hub;
    char code[STORE_CODE_SIZE];
    UT_hash_handle hh;
    index_entry entry;

    room_members members;
    room_audience audience;
    room_schedule schedule;
    room_copy stored; /* to fall back on; empty for a room that never was */
    room_changes changes;
    room_history history;
    room_spending spending;
    room_output output;

    room_state state;
};

static inline session *room_player(const room *room, int seat)
{
    return room->members.players[seat];
}

/* Bit n: the player of seat n is online. */
unsigned room_online_seats(const room *room);

/* Each asks for the memory that the step is about to read. */
void room_prefetch_for_request(const room *room);
void room_prefetch_for_broadcast(const room *room);

attendance room_attendance(const room *room);
void room_update_index(room *room);

/* Valid until the server's pack changes. */
const language *room_language(const room *room);

/* The names in the battle, set to be used in the room's language. */
const seat_names *room_battle_names(room *room);

room *room_find(rooms *hub, const char *code);

/* Reads a code as a player typed it. False if no room can have it. */
bool room_read_code(const char *typed, char code[STORE_CODE_SIZE]);

/* Gives the room a code that no room in memory has; the store knows of the others. */
void room_draw_code(room *room);

/* With a NULL `code` it draws one. */
room *room_new(rooms *hub, const char *code);

/* After this nothing finds the room. */
void room_unlist(room *room);
void room_free(room *room);

void room_copy_free(rooms *hub, room_copy *copy);

session *room_dequeue(room *room);
void room_forget_request(room *room, session *session);

/* The room's one job: fill in what it needs, then submit it. */
store_job *room_begin_job(room *room, store_job_kind kind);
void room_submit(room *room, job_sequel *sequel);

/* Gives up the lease and then leaves memory. */
void room_release(room *room);

#endif
