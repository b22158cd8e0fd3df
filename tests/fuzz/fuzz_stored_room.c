/* A snapshot from the store: refused, or else a room in which a battle can be played. */
#include "server/log/log.h"
#include "tests/fuzz/fixture_pack.h"
#include "tests/fuzz/wire_check.h"

enum { MAX_JOBS_PER_REQUEST = 6 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char code[] = "AAAAAA";
    static const char *const requests[] = {
        "{\"type\":\"room.join\",\"room\":\"AAAAAA\",\"name\":\"Ada\"}",
        "{\"type\":\"dice.roll\"}",
        "{\"type\":\"hero.auto\",\"on\":true}",
        "{\"type\":\"hero.pick\",\"hero\":\"Priest\"}",
        "{\"type\":\"battle.start\",\"powerlevel\":1}",
    };
    log_configure(LOG_NOTHING, false);
    fake_world *world = world_new(1);
    world->disk.drops_replays = true;
    disk_put(&world->disk.rooms, code, sizeof code, (span){(const char *)data, size});
    world_boot(world, fixture_pack_copy());
    fake_peer *peer = &world->peers[0];
    peer->take = check_on_the_wire;
    world_connect(world, peer);
    for (size_t i = 0; i < sizeof requests / sizeof *requests && !peer->held_back; i++) {
        world_deliver(peer, (span){requests[i], strlen(requests[i])});
        for (int job = 0; job < MAX_JOBS_PER_REQUEST; job++)
            world_finish_job(world, STORE_OK);
        world_pass(world, 31000);
    }
    world_free(world);
    return 0;
}
