#include "client/terminal/game/session.h"

#include <sodium.h>
#include <stdio.h>

#include "client/link/apply_patch.h"
#include "client/terminal/text/describe.h"
#include "common/text/json_write.h"
#include "protocol/bye.h"

enum {
    FIRST_RETRY_MS = 200,
    LONGEST_RETRY_MS = 5000,
    OVERDUE_MS = 2500,
    PING_AFTER_MS = 5000,
    GIVE_UP_AFTER_MS = 15000,
    MAX_HOPS = 4,
    INSTANCE_BYTES = 16,
};

static void flush(session *session)
{
    outbox_flush(&session->outbox, session->link, !session->ready);
}

static void send_greeting(session *session, const char *type, buffer *fields)
{
    outbox_add(&session->outbox, type, fields)->greeting = true;
    flush(session);
}

bool session_send(session *session, const char *type, buffer *fields)
{
    bool has_space = session->outbox.count < SESSION_MAX_REQUESTS;
    if (has_space)
        outbox_add(&session->outbox, type, fields);
    else if (fields)
        buffer_free(fields);
    flush(session);
    return has_space;
}

bool session_is_overdue(const session *session)
{
    const pending *oldest = outbox_find(&session->outbox, -1);
    return oldest && link_now_ms() - oldest->sent_at_ms > OVERDUE_MS;
}

bool session_enters_room(const char *type)
{
    return IS_ONE_OF(type, "room.create", "room.join", "room.quickjoin", "room.resume", "room.sit");
}

/* A spectator's token dies with the server, and trying it would count as a wrong guess. */
static void send_resume(session *session)
{
    buffer fields = {0};
    buffer_add(&fields, session->spectator.data, session->spectator.length);
    if (!fields.length) {
        json_string(&fields, "room", text_of(&session->room));
        json_string(&fields, "token", text_of(&session->token));
        json_string(&fields, "key", session->key);
    }
    json_bool(&fields, "yield", session->yields);
    session->ready = false;
    send_greeting(session, session->spectator.length ? "room.join" : "room.resume", &fields);
}

void session_resume(session *session, const char *room, const char *token)
{
    text_set(&session->room, room);
    text_set(&session->token, token);
    if (session->ready)
        send_resume(session);
}

void session_leave_room(session *session)
{
    buffer_free(&session->room);
    buffer_free(&session->token);
    buffer_free(&session->spectator);
    session->yields = false;
    for (pending *request = session->outbox.requests, *next; request; request = next) {
        next = request->next;
        if (strcmp(request->type, "hello") != 0)
            outbox_remove(&session->outbox, request);
    }
}

/* Gives how many requests were lost with the connection. */
static int hang_up(session *session)
{
    link_close(session->link);
    cJSON_Delete(session->state);
    session->link = NULL;
    session->state = NULL;
    session->ready = false;
    return outbox_rewind(&session->outbox);
}

static void dial(session *session, const link_address *address)
{
    session->link = link_open_as(address, LINK_COMPRESSED);
    session->heard_at_ms = link_now_ms();
    session->pinged = true; /* the hello is its ping */
    buffer fields = {0};
    json_bool(&fields, "patches", true);
    json_bool(&fields, "news", true);
    json_string(&fields, "instance", session->instance);
    send_greeting(session, "hello", &fields);
}

void session_stop(session *session)
{
    hang_up(session);
    session_leave_room(session);
    *session = (struct session){.home = session->home, .private = session->private};
}

void session_start(session *session, const link_address *address, private_server *private)
{
    session_stop(session);
    if (address)
        session->home = *address;
    session->private = private;
    session->active = true;
    uint8_t instance[INSTANCE_BYTES];
    randombytes_buf(instance, sizeof instance);
    sodium_bin2hex(session->instance, sizeof session->instance, instance, sizeof instance);
}

/* Always true: it fills the event. */
static bool drop(session *session, const char *why, session_event *event)
{
    snprintf(session->problem, sizeof session->problem, "%s", why);
    event->lost = hang_up(session);
    bool retries = session->reached || session->patient;
    event->kind = retries ? SESSION_DROPPED : SESSION_UNREACHABLE;
    event->text = session->problem;
    if (!retries) {
        session_leave_room(session);
        session->active = false;
        return true;
    }
    int64_t now = link_now_ms();
    if (!session->failures)
        session->down_since_ms = now;
    int64_t delay = (int64_t)FIRST_RETRY_MS << (session->failures < 8 ? session->failures : 8);
    delay = delay < LONGEST_RETRY_MS ? delay : LONGEST_RETRY_MS;
    /* Spread out, so that a restarted server does not meet all its players at once. */
    session->retry_at_ms = now + delay - link_now_us() % (delay / 4);
    session->failures++;
    session->hops = 0;
    return true;
}

bool session_is_loopback(const link_address *address)
{
    const char *host = address->host;
    return IS_ONE_OF(host, "::1", "localhost") ||
           (strncmp(host, "127.", 4) == 0 && !host[strspn(host, "0123456789.")]);
}

static bool follow(session *session, const char *where, session_event *event)
{
    link_address address;
    if (link_address_parse(&address, where))
        return drop(session, "the room has moved to an address that cannot be read", event);
    if (session->home.tls && !address.tls && !session_is_loopback(&address))
        return drop(session, "the room has moved to an address without TLS", event);
    if (++session->hops > MAX_HOPS)
        return drop(session, "the room keeps moving", event);
    hang_up(session);
    dial(session, &address);
    return false;
}

static void become_ready(session *session)
{
    session->ready = true;
    /* With requests waiting, one may yet be sent on to a node that is down. */
    if (!session->outbox.count)
        session->failures = session->hops = 0;
    flush(session);
}

static void take_greeting(session *session)
{
    const link_address *reached = link_destination(session->link);
    if (reached->tls && !session->home.tls && !session->hops)
        session->home = *reached;
    if (session->token.length)
        send_resume(session);
    else
        become_ready(session);
}

static void take_seat(session *session, const cJSON *reply)
{
    session->yields = true;
    if (*json_get_text(reply, "token")) {
        text_set(&session->room, json_get_text(reply, "room"));
        text_set(&session->token, json_get_text(reply, "token"));
    }
}

static bool take_reply(session *session, pending *request, session_event *event)
{
    const cJSON *reply = event->message;
    const char *type = request->type, *code = json_get_text(reply, "code");
    if (strcmp(code, "moved") == 0) {
        request->sent = false;
        return follow(session, json_get_text(reply, "address"), event);
    }
    bool greeting = request->greeting;
    *event = (session_event){SESSION_REPLY, type, event->message, request->repeated, 0};
    outbox_remove(&session->outbox, request);
    if (greeting && IS_ONE_OF(code, "no_such_room", "bad_token", "seat_in_use", "banned",
                              "room_locked", "room_full")) {
        event->kind = SESSION_UNSEATED;
        return true;
    }
    if (greeting && *code)
        return drop(session, describe_refusal(reply), event);
    session->reached = true;
    if (!*code && session_enters_room(type))
        take_seat(session, reply);
    if (strcmp(type, "hello") == 0)
        take_greeting(session);
    else if ((greeting && strcmp(type, "ping") != 0) || session->ready)
        become_ready(session);
    return true;
}

static bool take_bye(session *session, session_event *event)
{
    const bye_row *row = bye_row_named(json_get_text(event->message, "reason"));
    if (!row || !row->is_final)
        return drop(session, describe_bye(event->message), event);
    hang_up(session);
    event->kind = SESSION_UNSEATED;
    return true;
}

/* Puts the whole state in the patch's place. A new connection starts with a full one. */
static bool take_patch(session *session, session_event *event)
{
    cJSON *held = session->state, *patch = event->message;
    if (json_get_int(patch, "base", -1) != json_get_int(held, "seq", -2) ||
        !link_apply_patch(cJSON_GetObjectItem(held, "state"), json_get(patch, "patch")))
        return drop(session, "an update from the server did not fit", event);
    cJSON_SetNumberHelper(cJSON_GetObjectItem(held, "seq"), dump_real(patch, "seq"));
    cJSON_Delete(patch);
    event->message = cJSON_Duplicate(held, true);
    return true;
}

static bool take_message(session *session, span text, session_event *event)
{
    session->heard_at_ms = link_now_ms();
    session->pinged = false;
    event->message = text_parse_clean(text);
    if (!event->message)
        return drop(session, "the other end is not an Oncemore server", event);
    const char *type = json_get_text(event->message, "type");
    if (strcmp(type, "bye") == 0)
        return take_bye(session, event);
    if (strcmp(type, "patch") == 0)
        return take_patch(session, event);
    if (strcmp(type, "state") == 0) {
        cJSON_Delete(session->state);
        session->state = cJSON_Duplicate(event->message, true);
    }
    if (!IS_ONE_OF(type, "ok", "error"))
        return true;
    pending *request = outbox_find(&session->outbox, json_get_int(event->message, "id", -1));
    return request && take_reply(session, request, event);
}

int64_t session_due_ms(const session *session)
{
    if (!session->active)
        return INT64_MAX;
    if (!session->link)
        return session->retry_at_ms;
    return session->heard_at_ms + (session->pinged ? GIVE_UP_AFTER_MS : PING_AFTER_MS);
}

static bool keep_time(session *session, session_event *event)
{
    if (link_now_ms() < session_due_ms(session))
        return false;
    if (session->link && session->pinged)
        return drop(session, "the server does not answer", event);
    if (session->link) {
        session->pinged = true;
        session->heard_at_ms = link_now_ms();
        if (session->ready)
            send_greeting(session, "ping", NULL);
        return false;
    }
    char error[LINK_ERROR_BYTES];
    if (session->private && !private_server_ensure(session->private, error))
        return drop(session, error, event);
    if (session->private)
        session->home = session->private->child.address;
    dial(session, &session->home);
    return false;
}

/* A connection that lost its seat at the greeting is fit for a new game. */
static void settle(session *session)
{
    if (session->link && !session->ready && !session->token.length &&
        !outbox_has(&session->outbox, "hello"))
        become_ready(session);
}

bool session_next(session *session, session_event *event)
{
    *event = (session_event){.kind = SESSION_MESSAGE, .text = ""};
    settle(session);
    if (!session->link && keep_time(session, event))
        return true;
    while (session->link) {
        span text;
        link_status status = link_next(session->link, &text);
        if (status == LINK_NONE)
            return keep_time(session, event);
        if (status == LINK_CLOSED)
            return drop(session, link_error(session->link), event);
        if (take_message(session, text, event))
            return true;
        cJSON_Delete(event->message);
        event->message = NULL;
    }
    return false;
}
