/* All the rooms of one server and the sessions that talk to them. This layer reaches sockets, the
 * clock and the store only through `rooms_world`, so a test can stand in for all three. */
#ifndef ONCEMORE_ROOMS_ROOMS_H
#define ONCEMORE_ROOMS_ROOMS_H

#include "common/content/pack.h"
#include "protocol/shared_message.h"
#include "server/budget/budget.h"
#include "server/store/job.h"

typedef struct rooms rooms;
typedef struct session session;

typedef struct rooms_alarm {
    void (*ring)(void *owner);
    void *owner;
    void *timer; /* the world's own; NULL at first */
} rooms_alarm;

typedef struct peer_backlog {
    size_t bytes;
    int64_t stalled_ms;
} peer_backlog;

/* None of these may call back into the rooms before it returns. */
typedef struct rooms_world {
    void *context;

    void (*send)(void *peer, const span *messages, size_t count);
    /* A broadcast that may be compressed; `reply` may be NULL. */
    void (*send_shared)(void *peer, shared_message *message, const span *reply);
    void (*bye)(void *peer, const char *reason);
    void (*resume)(void *peer); /* the session takes requests again */
    peer_backlog (*backlog)(void *peer);
    /* The local proxy whose word for the peer's address was taken on trust, or NULL. May be NULL.
     */
    const char *(*proxy_address)(void *peer);

    int64_t (*now_us)(void *context);
    void (*set_alarm)(void *context, rooms_alarm *alarm, int64_t delay_ms);
    void (*drop_alarm)(void *context, rooms_alarm *alarm);

    void (*submit)(void *context, store_job *job);
    bool (*doubts_leases)(void *context); /* for now, any room may have gone on elsewhere */
    void (*random)(void *context, void *bytes, size_t length);
    void (*match_changed)(void *context, const char *id); /* its record was stored; may be NULL */
} rooms_world;

typedef struct rooms_config {
    bool test_mode;
    bool watch; /* hosts hear of the pack's problems and scripts, and may restart a fight */
    const char *test_seed; /* or NULL. This and the next hold for each new room that names none */
    bool manual_clock;
    bool shared_store;
    const char *password; /* or NULL */
    budgets *budgets;     /* or NULL, for no limits */
    int64_t keep_replays_ms;
    int64_t max_rooms, max_spectators, max_depth, max_unsent_bytes;
    int64_t requests_per_second, request_burst;
    int64_t idle_seconds, away_seconds;
} rooms_config;

extern const rooms_config rooms_defaults;

/* Takes the pack over. */
rooms *rooms_open(const rooms_world *world, const rooms_config *config, pack *pack);

/* Takes the pack over. Rooms move to it between battles. */
void rooms_use_pack(rooms *rooms, pack *pack);
const pack *rooms_pack(const rooms *rooms);

/* Keeps a `notice` that everyone has just been sent, for those who connect within the hour. */
void rooms_announce(rooms *rooms, span message);

/* Sends a `watch.pack` to the host of every room, and to whoever becomes one before the next. */
void rooms_report_pack(rooms *rooms, span message);

/* Frees the kept state of each room that has broadcast nothing since the last call; its next
 * broadcast is then a full state. True if that was most of the kept states. */
bool rooms_forget_idle_states(rooms *rooms);

/* Forgets every room without storing it, and tells its clients to come again. */
void rooms_abandon_all(rooms *rooms);

/* Answers the requests in hand, stores every room and then calls `stopped`, perhaps at once. */
void rooms_stop(rooms *rooms, void (*stopped)(void *context), void *context);

/* Every session must be closed and every job done. */
void rooms_free(rooms *rooms);

void rooms_write_metrics(const rooms *rooms, buffer *out);

session *session_open(rooms *rooms, void *peer, const char *address);

/* False while the request is still being served: give it no other until `resume`. */
bool session_receive(session *session, span message);

void session_drained(session *session);
void session_close(session *session);

#endif
