/* A client in the fake world. It remembers what it was sent, and that each request got one reply.
 */
#ifndef ONCEMORE_TESTS_GUEST_H
#define ONCEMORE_TESTS_GUEST_H

#include "tests/support/player.h"
#include "tests/world/world.h"

typedef struct guest guest;
struct guest {
    fake_world *world;
    fake_peer *peer;
    player seen;     /* without a link: for state_at and its kin */
    int seat;        /* since it last entered or sat down */
    int64_t patches; /* that it has applied */
    buffer pushed;   /* every message but states and replies, one after the other */
    int last_id;
    bool awaits_reply;
    void (*on_state)(guest *guest);
    void (*on_reply)(guest *guest);
    void *owner;
};

#define ASK(guest, ...) assert_string_equal(guest_try(guest, __VA_ARGS__), "")

void guest_init(guest *guest, fake_world *world, int peer);
void guest_free(guest *guest);
void guest_connect(guest *guest);

/* As player_send; the reply may have to wait for the disk. */
void guest_send(guest *guest, const char *format, ...) REQUEST_FORMAT;

/* Sends, lets the disk finish every job, and returns the reply's error code: "" for `ok`. */
const char *guest_try(guest *guest, const char *format, ...) REQUEST_FORMAT;

const char *guest_reply_code(const guest *guest);

#endif
