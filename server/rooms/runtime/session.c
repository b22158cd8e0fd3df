#include "server/rooms/runtime/session.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/text/json_write.h"
#include "protocol/reply.h"

void session_watch_idleness(session *session)
{
    rooms *hub = session->hub;
    if (!session->room && !session->ended && hub->config.idle_seconds)
        hub->world.set_alarm(hub->world.context, &session->idle_alarm,
                             hub->config.idle_seconds * 1000);
}

buffer *session_begin_ok(session *session)
{
    buffer *reply = &session->hub->reply;
    reply->length = 0;
    reply_ok(reply, &session->request.id);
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
    incoming_free(&session->request);
    session->grant = (grant){0};
    session->busy = session->repeats = false;
    session->awaited = NULL;
    session_watch_idleness(session);
    if (session->held_back) {
        session->held_back = false;
        session->hub->world.resume(session->peer);
    }
}

void session_finish_errand(session *session, room *room, error_code error, const char *address)
{
    errand *errand = session->errand;
    free(session);
    errand->done(errand, room, error, address);
}

static buffer *begin_error(session *session, error_code code)
{
    rooms *hub = session->hub;
    hub->metrics.errors[code]++;
    hub->reply.length = 0;
    reply_error(&hub->reply, &session->request.id, code, session->request.problem);
    return &hub->reply;
}

void session_refuse(session *session, error_code code)
{
    if (session->errand) {
        session_finish_errand(session, NULL, code, "");
        return;
    }
    begin_error(session, code);
    session_send_reply(session, NULL);
}

void session_redirect(session *session, const char *address)
{
    if (session->errand) {
        session_finish_errand(session, NULL, ERROR_MOVED, address);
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

void session_identify(session *session, const char *key)
{
    session->identity = (identity){hash_token(key), hash_token(session->address)};
    session->key_secret = secret_of_key(key);
}

token_hash session_issue_token(session *session, const token_hash *salt)
{
    return salt && hash_is_set(&session->key_secret)
               ? derive_token(&session->key_secret, salt, session->grant.token)
               : hub_make_token(session->hub, session->grant.token);
}

bool session_is_behind(const session *session)
{
    const rooms *hub = session->hub;
    return (int64_t)hub->world.backlog(session->peer).bytes > hub->config.max_unsent_bytes / 4;
}
