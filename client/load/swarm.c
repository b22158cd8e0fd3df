#include "client/load/swarm.h"

#include <poll.h>
#include <sys/epoll.h>
#include <utlist.h>

enum { EVENTS_AT_ONCE = 256 };

uint32_t swarm_random(swarm *all, uint32_t bound)
{
    all->chance = all->chance * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((all->chance >> 32) * bound >> 32);
}

static void cancel_wake(swarm *all, load_bot *bot)
{
    if (bot->wake_ms)
        DL_DELETE(all->wheel[bot->wake_ms % WHEEL_MS], bot);
    bot->wake_ms = 0;
}

void swarm_wake_in(swarm *all, load_bot *bot, int64_t delay_ms)
{
    cancel_wake(all, bot);
    bot->wake_ms = all->now_ms + (delay_ms > 0 ? delay_ms : 1);
    DL_APPEND(all->wheel[bot->wake_ms % WHEEL_MS], bot);
}

/* A bot that wakes may move others on the wheel, so each search starts afresh. */
static load_bot *first_due(const swarm *all)
{
    load_bot *bot = all->wheel[all->wheel_ms % WHEEL_MS];
    while (bot && bot->wake_ms > all->wheel_ms)
        bot = bot->next;
    return bot;
}

static void run_timers(swarm *all)
{
    while (all->wheel_ms < all->now_ms) {
        all->wheel_ms++;
        for (load_bot *bot; (bot = first_due(all));) {
            cancel_wake(all, bot);
            bot_wake(all, bot);
        }
    }
}

static void watch(swarm *all, load_bot *bot)
{
    short events = link_events(bot->link);
    if (bot->watched_open && events == bot->watched_events)
        return;
    /* Until it is open a link may swap its socket, and a closed one leaves the poller itself. */
    struct epoll_event wanted = {EPOLLIN | (events & POLLOUT ? EPOLLOUT : 0), {.ptr = bot}};
    if (epoll_ctl(all->poller, EPOLL_CTL_MOD, link_fd(bot->link), &wanted) != 0)
        epoll_ctl(all->poller, EPOLL_CTL_ADD, link_fd(bot->link), &wanted);
    bot->watched_events = events;
    bot->watched_open = link_is_open(bot->link);
}

void swarm_disconnect(swarm *all, load_bot *bot)
{
    cancel_wake(all, bot);
    link_close(bot->link);
    bot->link = NULL;
    bot->wire_bytes = 0;
    bot->greeted = bot->gets_patches = bot->seated = bot->checked = bot->watched_open = false;
    bot->asked = ASKED_NOTHING;
}

void swarm_send(swarm *all, load_bot *bot, span request)
{
    if (!bot->link)
        bot->link = link_open_as(&bot->address, all->options->updates == UPDATES_COMPRESSED
                                                    ? LINK_COMPRESSED
                                                    : LINK_PLAIN);
    link_send(bot->link, request);
    if (link_fd(bot->link) < 0)
        bot_lose_link(all, bot, link_error(bot->link));
    else
        watch(all, bot);
}

static void serve(swarm *all, load_bot *bot)
{
    while (bot->link) {
        span message;
        link_status status = link_next(bot->link, &message);
        all->result->tally.wire_bytes += link_wire_bytes(bot->link) - bot->wire_bytes;
        bot->wire_bytes = link_wire_bytes(bot->link);
        if (status == LINK_CLOSED) {
            bot_lose_link(all, bot, link_error(bot->link));
        } else if (status == LINK_NONE) {
            watch(all, bot);
            return;
        } else {
            all->result->tally.received_bytes += (int64_t)message.length;
            bot_hear(all, bot, message.data);
        }
    }
}

void swarm_turn(swarm *all, int wait_ms)
{
    int quiet_ms = 1;
    while (quiet_ms < wait_ms && !all->wheel[(all->wheel_ms + quiet_ms) % WHEEL_MS])
        quiet_ms++;
    struct epoll_event ready[EVENTS_AT_ONCE];
    int count = epoll_wait(all->poller, ready, EVENTS_AT_ONCE, quiet_ms);
    all->now_ms = link_now_ms();
    for (int i = 0; i < count; i++)
        serve(all, ready[i].data.ptr);
    run_timers(all);
}
