#include "tests/rooms/fixture.h"

#include "common/content/load.h"
#include "server/log/log.h"
#include "tests/support/scratch.h"

fake_world *world;
guest ada, bo, cy;

pack *load_pack(const char *hero)
{
    buffer creatures = {0};
    buffer_add_format(&creatures,
                      "[{'name':'%s','playable':true,'maxHp':100,'accuracy':500,'attacks':[{'name':"
                      "'Blow','damageType':'SLASHING','physicalDamageDice':'1'}]},"
                      "{'name':'Dummy','maxHp':1000,'attackWeight':0},"
                      "{'name':'Gnat','maxHp':1,'attackWeight':0,'enemyXp':35}]",
                      hero);
    const char *folder = scratch_pack("pack", "{'maxRounds':1000}", buffer_text(&creatures));
    buffer_free(&creatures);
    return pack_load(&folder, 1, NULL, NULL);
}

void reboot(void)
{
    if (world->rooms)
        world_crash(world);
    world_boot(world, load_pack("Hero"));
    guest_connect(&ada);
    guest_connect(&bo);
    guest_connect(&cy);
}

int set_up(void **state)
{
    (void)state;
    log_configure(LOG_NOTHING, false);
    world = world_new(1);
    world->config.max_spectators = 1;
    guest_init(&ada, world, 0);
    guest_init(&bo, world, 1);
    guest_init(&cy, world, 2);
    reboot();
    return 0;
}

int tear_down(void **state)
{
    (void)state;
    world_free(world);
    guest_free(&ada);
    guest_free(&bo);
    guest_free(&cy);
    return 0;
}

void pass(int64_t ms)
{
    world_pass(world, ms);
    world_finish_jobs(world);
}

void start_a_battle_of_two(void)
{
    ASK(&ada, "'type':'room.create','name':'Ada'");
    ASK(&bo, "'type':'room.join','room':'%s','name':'Bo'", ada.seen.room);
    ASK(&ada, "'type':'battle.start','enemies':['Dummy']");
}

void come_back(guest *guest)
{
    world_disconnect(guest->peer);
    guest_connect(guest);
    ASK(guest, "'type':'room.resume','room':'%s','token':'%s'", guest->seen.room,
        guest->seen.token);
}
