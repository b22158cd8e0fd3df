#include "server/rooms/session.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "protocol/reply.h"
#include "server/rooms/directory.h"
#include "server/rooms/dispatch.h"
#include "server/rooms/errand.h"
#include "server/rooms/members.h"
#include "server/rooms/notices.h"

enum { ONE_REQUEST = 1000000 };

void session_watch_idleness(session *session)
{
    rooms *hub = session->hub;
    if (!session->room && !session->ended && hub->config.idle_seconds)
        hub->world.set_alarm(hub->world.context, &session->idle_alarm,
                             hub->config.idle_seconds * 1000);
}

static void end_if_idle(void *owner)
{
    session *session = owner;
    if (!session->room && !session->busy)
        session_end(session, BYE_IDLE);
}

session *session_open(rooms *hub, void *peer, const char *address)
{
    session *session = alloc_zeroed(1, sizeof *session);
    session->hub = hub;
    session->peer = peer;
    session->missed_announcement = hub->announcement.number;
    snprintf(session->address, sizeof session->address, "%s", address);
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
    hub->metrics.requests++;
    notices_catch_up(session);
    session->busy = true;
    session->received_us = hub_now_us(hub);
    session->route = dispatch_read(message, (int)hub->config.max_depth, &session->request);
    error_code error = session->request.error;
    if (!is_within_rate(session))
        error = session_explain(session, ERROR_RATE_LIMITED, "");
    if (error)
        session_refuse(session, error);
    else
        dispatch(session);
    session->held_back = session->busy;
    return !session->busy;
}

buffer *session_begin_ok(session *session)
{
    buffer *reply = &session->hub->reply;
    reply->length = 0;
    reply_begin_ok(reply, &session->request);
    return reply;
}

void session_send_reply(session *session, const span *state)
{
    rooms *hub = session->hub;
    json_end_document(&hub->reply);
    span messages[] = {state ? *state : (span){0}, buffer_span(&hub->reply)};
    hub->world.send(session->peer, state ? messages : messages + 1, state ? 2 : 1);
    session_end_request(session);
}

void session_end_request(session *session)
{
    request_free(&session->request);
    session->token[0] = '\0';
    session->move = MOVE_NOWHERE;
    session->busy = false;
    session->awaited = NULL;
    session_watch_idleness(session);
    if (session->held_back) {
        session->held_back = false;
        session->hub->world.resume(session->peer);
    }
}

static buffer *begin_error(session *session, error_code code)
{
    rooms *hub = session->hub;
    hub->metrics.errors[code]++;
    hub->reply.length = 0;
    reply_begin_error(&hub->reply, &session->request, code, session->request.problem);
    return &hub->reply;
}

void session_refuse(session *session, error_code code)
{
    if (session->errand) {
        errand_finish(session, NULL, code, "");
        return;
    }
    begin_error(session, code);
    session_send_reply(session, NULL);
}

void session_redirect(session *session, const char *address)
{
    if (session->errand) {
        errand_finish(session, NULL, ERROR_MOVED, address);
        return;
    }
    json_string(begin_error(session, ERROR_MOVED), "address", address);
    session_send_reply(session, NULL);
}

error_code session_explain(session *session, error_code code, const char *message)
{
    snprintf(session->request.problem, sizeof session->request.problem, "%s", message);
    return code;
}

verdict refuse_with(session *session, error_code code, const char *message)
{
    return refused(session_explain(session, code, message));
}

void session_identify(session *session)
{
    session->identity = (identity){hash_token(session->request.key), hash_token(session->address)};
}

bool session_is_behind(const session *session)
{
    const rooms *hub = session->hub;
    return (int64_t)hub->world.backlog(session->peer).bytes > hub->config.max_unsent_bytes / 4;
}

/* A commit that is under way goes on without it. */
static void withdraw(session *session)
{
    session->ended = true;
    if (session->awaited)
        room_forget_request(session->awaited, session);
    directory_forget_request(session);
    if (session->room)
        members_remove(session->room, session);
}

void session_end(session *session, bye_reason reason)
{
    withdraw(session);
    if (session->errand)
        errand_finish(session, NULL, ERROR_MOVED, "");
    else
        session->hub->world.bye(session->peer, bye_row_of(reason)->word);
}

void session_drained(session *session)
{
    if (session->room)
        room_advance(session->room);
}

void session_close(session *session)
{
    rooms *hub = session->hub;
    room *room = session->room;
    withdraw(session);
    hub->world.drop_alarm(hub->world.context, &session->idle_alarm);
    request_free(&session->request);
    free(session);
    if (room)
        room_advance(room);
}
