/* A network, clock and disk for the rooms, in which nothing happens until the caller says so. */
#ifndef ONCEMORE_TESTS_WORLD_H
#define ONCEMORE_TESTS_WORLD_H

#include "server/rooms/rooms.h"
#include "tests/world/disk.h"

enum { WORLD_MAX_PEERS = 16, WORLD_MAX_ALARMS = 256 };

typedef struct fake_peer fake_peer;
struct fake_peer {
    session *session; /* NULL while it is not connected */
    bool held_back;
    const char *bye;
    peer_backlog backlog;
    void (*take)(fake_peer *peer, span message);
    void *owner;
    const char *address; /* or NULL, for one that all share */
    const char *proxy;
};

typedef struct fake_alarm {
    rooms_alarm *alarm;
    int64_t due_us;
} fake_alarm;

typedef struct fake_world {
    rooms_config config;
    budget_rates rates; /* which test mode lifts */
    rooms *rooms;
    fake_peer peers[WORLD_MAX_PEERS];
    fake_alarm alarms[WORLD_MAX_ALARMS];
    int alarms_used;
    store_job *jobs;
    fake_disk disk;
    bool doubts_leases;
    bool keeps_ledger; /* of the items, at every write */
    int64_t now_us;
    uint64_t chance;
} fake_world;

fake_world *world_new(uint64_t seed);
void world_free(fake_world *world);

/* Starts the rooms with `world->config` and `world->rates`, taking the pack over. */
void world_boot(fake_world *world, pack *pack);

/* Ends the rooms with nothing more stored or sent. */
void world_crash(fake_world *world);

void world_connect(fake_world *world, fake_peer *peer);
void world_disconnect(fake_peer *peer);

/* The peer must not be held back. */
void world_deliver(fake_peer *peer, span request);

/* Finishes the oldest job, with the disk's own answer if `status` is STORE_OK. A lost job is
 * written all the same half of the time. False if there is none. */
bool world_finish_job(fake_world *world, store_status status);
void world_finish_jobs(fake_world *world);

/* Moves the clock and rings each alarm at its time. */
void world_pass(fake_world *world, int64_t ms);

/* The clock jumps, as on a machine that has slept. */
void world_suspend(fake_world *world, int64_t ms);

/* A seeded number below `bound`. */
uint32_t world_roll(fake_world *world, uint32_t bound);

#endif
