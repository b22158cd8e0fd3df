/* A connection's messages on their way in: each is read, and given to the route of its type. */
#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "server/rooms/runtime/members.h"
#include "server/rooms/runtime/notices.h"
#include "server/rooms/runtime/scheduler.h"

enum { ONE_REQUEST = 1000000 };

/* Each declared request has a route, beside its handler in requests/. */
#define AS_DECLARATION(TYPE, name) extern const route name##_route;
REQUEST_TYPES(AS_DECLARATION)
#define AS_ROW(TYPE, name) [REQUEST_##TYPE] = &name##_route,
static const route *const routes[REQUEST_TYPE_COUNT] = {REQUEST_TYPES(AS_ROW)};

static void end_if_idle(void *owner)
{
    session *session = owner;
    if (!session->room && !session->busy)
        members_dismiss(session, BYE_IDLE);
}

session *session_open(rooms *hub, void *peer, const char *address)
{
    session *session = alloc_zeroed(1, sizeof *session);
    session->hub = hub;
    session->peer = peer;
    snprintf(session->address, sizeof session->address, "%s", address);
    const char *proxy = hub->world.proxy_address ? hub->world.proxy_address(peer) : NULL;
    snprintf(session->proxy, sizeof session->proxy, "%s", proxy ? proxy : "");
    session->missed_announcement = hub->announcement.number;
    session->allowance = hub->config.request_burst * ONE_REQUEST;
    session->allowance_at_us = hub_now_us(hub);
    session->idle_alarm = (rooms_alarm){.ring = end_if_idle, .owner = session};
    session_watch_idleness(session);
    return session;
}

static bool is_within_rate(session *session)
{
    const rooms_config *config = &session->hub->config;
    if (config->test_mode)
        return true;
    int64_t elapsed_us = session->received_us - session->allowance_at_us;
    int64_t full = config->request_burst * ONE_REQUEST;
    int64_t allowance =
        elapsed_us >= full ? full : session->allowance + elapsed_us * config->requests_per_second;
    session->allowance = allowance < full ? allowance : full;
    session->allowance_at_us = session->received_us;
    if (session->allowance < ONE_REQUEST)
        return false;
    session->allowance -= ONE_REQUEST;
    return true;
}

bool session_receive(session *session, span message)
{
    rooms *hub = session->hub;
    if (session->ended || hub->stopping)
        return false;
    if (session->room)
        room_prefetch_for_request(session->room);
    hub->metrics.requests++;
    notices_catch_up(session);
    session->busy = true;
    session->received_us = hub_now_us(hub);
    error_code error = incoming_read(message, (int)hub->config.max_depth, &session->request);
    if (!is_within_rate(session))
        error = session_explain(session, ERROR_RATE_LIMITED, "");
    if (error) {
        session_refuse(session, error);
    } else {
        session->route = routes[session->request.kind->type];
        scheduler_dispatch(session);
    }
    session->held_back = session->busy;
    return !session->busy;
}

void session_drained(session *session)
{
    if (session->room)
        scheduler_advance(session->room);
}

void session_close(session *session)
{
    rooms *hub = session->hub;
    room *room = session->room;
    members_withdraw(session);
    hub->world.drop_alarm(hub->world.context, &session->idle_alarm);
    incoming_free(&session->request);
    free(session);
    if (room)
        scheduler_advance(room);
}
