#include "tests/world/world.h"

#include <assert.h>
#include <stdlib.h>
#include <utlist.h>

#include "common/text/alloc.h"
#include "tests/world/ledger.h"

uint32_t world_roll(fake_world *world, uint32_t bound)
{
    world->chance = world->chance * UINT64_C(6364136223846793005) + 1442695040888963407;
    return (uint32_t)(world->chance >> 33) % bound;
}

static void send_messages(void *to, const span *messages, size_t count)
{
    fake_peer *peer = to;
    assert(peer->session && !peer->bye);
    for (size_t i = 0; i < count && peer->take; i++)
        peer->take(peer, messages[i]);
}

static void send_shared(void *to, shared_message *message, const span *reply)
{
    send_messages(to, &message->text, 1);
    send_messages(to, reply, reply != NULL);
}

static void say_bye(void *peer, const char *reason)
{
    ((fake_peer *)peer)->bye = reason;
}

static void resume(void *peer)
{
    ((fake_peer *)peer)->held_back = false;
}

static peer_backlog backlog(void *peer)
{
    return ((fake_peer *)peer)->backlog;
}

static const char *proxy_address(void *peer)
{
    return ((fake_peer *)peer)->proxy;
}

static int64_t now_us(void *context)
{
    return ((fake_world *)context)->now_us;
}

static void set_alarm(void *context, rooms_alarm *alarm, int64_t delay_ms)
{
    fake_world *world = context;
    for (int i = 0; !alarm->timer; i++) {
        assert(i < WORLD_MAX_ALARMS);
        world->alarms_used += i == world->alarms_used;
        if (!world->alarms[i].alarm)
            alarm->timer = &world->alarms[i];
    }
    *(fake_alarm *)alarm->timer = (fake_alarm){alarm, world->now_us + delay_ms * 1000};
}

static void drop_alarm(void *context, rooms_alarm *alarm)
{
    (void)context;
    if (alarm->timer)
        ((fake_alarm *)alarm->timer)->alarm = NULL;
    alarm->timer = NULL;
}

static void submit(void *context, store_job *job)
{
    fake_world *world = context;
    if (world->keeps_ledger && job->kind == STORE_SAVE)
        ledger_check(job);
    LL_APPEND(world->jobs, job);
}

static bool doubts_leases(void *context)
{
    return ((fake_world *)context)->doubts_leases;
}

static void fill_randomly(void *context, void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)world_roll(context, 256);
}

fake_world *world_new(uint64_t seed)
{
    fake_world *world = alloc_zeroed(1, sizeof *world);
    world->config = rooms_defaults;
    world->rates = budget_default_rates();
    world->now_us = 1000000;
    world->chance = seed;
    return world;
}

void world_boot(fake_world *world, pack *pack)
{
    const rooms_world calls = {.context = world,
                               .send = send_messages,
                               .send_shared = send_shared,
                               .bye = say_bye,
                               .resume = resume,
                               .backlog = backlog,
                               .proxy_address = proxy_address,
                               .now_us = now_us,
                               .set_alarm = set_alarm,
                               .drop_alarm = drop_alarm,
                               .submit = submit,
                               .doubts_leases = doubts_leases,
                               .random = fill_randomly};
    world->config.budgets =
        budgets_new(world->config.test_mode ? &(budget_rates){0} : &world->rates);
    world->rooms = rooms_open(&calls, &world->config, pack);
}

void world_crash(fake_world *world)
{
    fake_peer saved[WORLD_MAX_PEERS];
    memcpy(saved, world->peers, sizeof saved);
    for (int i = 0; i < WORLD_MAX_PEERS; i++)
        world->peers[i].take = NULL;
    for (int i = 0; i < WORLD_MAX_PEERS; i++)
        world_disconnect(&world->peers[i]);
    while (world_finish_job(world, STORE_FAILED)) {
    }
    rooms_free(world->rooms);
    budgets_free(world->config.budgets);
    world->rooms = NULL;
    for (int i = 0; i < WORLD_MAX_PEERS; i++)
        world->peers[i].take = saved[i].take;
}

void world_free(fake_world *world)
{
    if (world->rooms)
        world_crash(world);
    disk_free(&world->disk);
    free(world);
}

void world_connect(fake_world *world, fake_peer *peer)
{
    *peer = (fake_peer){
        .take = peer->take, .owner = peer->owner, .address = peer->address, .proxy = peer->proxy};
    peer->session = session_open(world->rooms, peer, peer->address ? peer->address : "192.0.2.1");
}

void world_disconnect(fake_peer *peer)
{
    session *session = peer->session;
    peer->session = NULL;
    if (session)
        session_close(session);
}

void world_deliver(fake_peer *peer, span request)
{
    assert(!peer->held_back);
    peer->held_back = !session_receive(peer->session, request);
}

bool world_finish_job(fake_world *world, store_status status)
{
    store_job *job = world->jobs;
    if (!job)
        return false;
    LL_DELETE(world->jobs, job);
    if (status == STORE_OK || (status == STORE_LOST && world_roll(world, 2)))
        disk_apply(&world->disk, job);
    if (status != STORE_OK)
        job->status = status;
    job->done(job);
    return true;
}

void world_finish_jobs(fake_world *world)
{
    while (world_finish_job(world, STORE_OK)) {
    }
}

/* The earliest that is due by then, or NULL. */
static fake_alarm *next_alarm(fake_world *world, int64_t until_us)
{
    fake_alarm *next = NULL;
    for (fake_alarm *timer = world->alarms; timer < world->alarms + world->alarms_used; timer++)
        if (timer->alarm && timer->due_us <= until_us && (!next || timer->due_us < next->due_us))
            next = timer;
    return next;
}

void world_pass(fake_world *world, int64_t ms)
{
    int64_t end_us = world->now_us + ms * 1000;
    for (fake_alarm *timer = next_alarm(world, end_us); timer; timer = next_alarm(world, end_us)) {
        if (timer->due_us > world->now_us)
            world->now_us = timer->due_us;
        timer->due_us = INT64_MAX;
        timer->alarm->ring(timer->alarm->owner);
    }
    world->now_us = end_us;
}

void world_suspend(fake_world *world, int64_t ms)
{
    world->now_us += ms * 1000;
    world_pass(world, 0);
}
