/* The request path, from bytes to broadcast. Each line begins with a byte that says what happens:
 * 0 to 3 sends the rest from that peer, and a letter is something that the world does. */
#include "server/log/log.h"
#include "tests/fuzz/fixture_pack.h"
#include "tests/fuzz/wire_check.h"

enum { PEERS = 4, MAX_LINES = 40, MAX_JOBS_PER_LINE = 8, MAX_REQUEST_BYTES = 16384 };

static void send_from(fake_world *world, fake_peer *peer, span request)
{
    for (int i = 0; peer->held_back && i < MAX_JOBS_PER_LINE; i++)
        world_finish_job(world, STORE_OK);
    if (peer->bye)
        world_disconnect(peer);
    if (!peer->session)
        world_connect(world, peer);
    if (!peer->held_back && request.length <= MAX_REQUEST_BYTES)
        world_deliver(peer, request);
}

static pack *load_pack_with_a_journey(void)
{
    static const char *const folder = ONCEMORE_SOURCE_DIR "/tests/scenarios/packs/road";
    return pack_load(&folder, 1, NULL, NULL);
}

static void play_line(fake_world *world, span line)
{
    char what = line.data[0];
    if (what >= '0' && what < '0' + PEERS)
        send_from(world, &world->peers[what - '0'], (span){line.data + 1, line.length - 1});
    else if (what >= 'a' && what < 'a' + PEERS)
        world_disconnect(&world->peers[what - 'a']);
    else if (what == 'T')
        world_pass(world, 31000);
    else if (what == 'J')
        rooms_use_pack(world->rooms, load_pack_with_a_journey());
    else if (what == 'R')
        rooms_use_pack(world->rooms, fixture_pack_copy());
    else
        world_finish_job(world, what == 'F' ? STORE_FAILED : what == 'L' ? STORE_LOST : STORE_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    log_configure(LOG_NOTHING, false);
    fake_world *world = world_new(1);
    world->config.test_mode = true;
    world->config.watch = true;
    world->config.max_spectators = 1;
    world->config.max_rooms = 2;
    /* test.party conjures items, and an escape could spell it. */
    world->keeps_ledger = !memmem(data, size, "party", 5) && !memchr(data, '\\', size);
    world_boot(world, fixture_pack_copy());
    world->peers[0].take = check_on_the_wire;
    span rest = {(const char *)data, size};
    for (int lines = 0; rest.length && lines < MAX_LINES; lines++) {
        const char *end = memchr(rest.data, '\n', rest.length);
        size_t length = end ? (size_t)(end - rest.data) + 1 : rest.length;
        play_line(world, (span){rest.data, length});
        rest = (span){rest.data + length, rest.length - length};
    }
    world_free(world);
    return 0;
}
