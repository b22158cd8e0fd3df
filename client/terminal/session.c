#include "client/terminal/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <utlist.h>

#include "common/text/alloc.h"
#include "common/text/json_write.h"

enum {
    FIRST_RETRY_MS = 200,
    LONGEST_RETRY_MS = 5000,
    PING_AFTER_MS = 10000,
    GIVE_UP_AFTER_MS = 15000,
    MAX_HOPS = 4,
};

static bool is_one_of(const char *word, const char *const *words)
{
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words;
}
#define IS_ONE_OF(word, ...) is_one_of(word, (const char *const[]){__VA_ARGS__, NULL})

/* The session's own requests, which each connection makes anew. */
static bool is_greeting(const session_request *request)
{
    return IS_ONE_OF(request->type, "hello", "room.resume", "ping");
}

/* battle.act is here because its `turn` keeps it from acting twice. */
static bool is_repeatable(const session_request *request)
{
    return IS_ONE_OF(request->type, "battle.act", "room.create", "room.join", "room.quickjoin",
                     "room.list", "room.leave", "room.lock", "room.pause", "hero.pick",
                     "hero.auto");
}

static void remove_request(session *session, session_request *request)
{
    DL_DELETE(session->requests, request);
    buffer_free(&request->text);
    free(request);
}

static void flush(session *session)
{
    session_request *request;
    DL_FOREACH (session->requests, request) {
        if (session->link && !request->sent && (session->ready || is_greeting(request))) {
            link_send(session->link, buffer_span(&request->text));
            request->sent = true;
        }
    }
}

static void enqueue(session *session, const char *type, buffer *fields)
{
    session_request *request = alloc_zeroed(1, sizeof *request);
    *request = (session_request){.type = type, .id = ++session->last_id};
    json_object(&request->text, NULL);
    json_string(&request->text, "type", type);
    json_int(&request->text, "id", request->id);
    if (fields) {
        buffer_add(&request->text, fields->data, fields->length);
        buffer_free(fields);
    }
    json_end_document(&request->text);
    DL_APPEND(session->requests, request);
    flush(session);
}

bool session_send(session *session, const char *type, buffer *fields)
{
    int count;
    const session_request *request;
    DL_COUNT(session->requests, request, count);
    if (count < SESSION_MAX_REQUESTS)
        enqueue(session, type, fields);
    else if (fields)
        buffer_free(fields);
    return count < SESSION_MAX_REQUESTS;
}

bool session_awaits(const session *session, const char *type)
{
    const session_request *request;
    DL_FOREACH (session->requests, request) {
        if (strcmp(request->type, type) == 0)
            return true;
    }
    return false;
}

static void send_resume(session *session)
{
    buffer fields = {0};
    json_string(&fields, "room", text_of(&session->room));
    json_string(&fields, "token", text_of(&session->token));
    session->ready = false;
    enqueue(session, "room.resume", &fields);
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
    session_request *request, *next;
    DL_FOREACH_SAFE (session->requests, request, next) {
        if (strcmp(request->type, "hello") != 0)
            remove_request(session, request);
    }
}

/* Gives how many requests were lost with the connection. */
static int hang_up(session *session)
{
    link_close(session->link);
    session->link = NULL;
    session->ready = false;
    int lost = 0;
    session_request *request, *next;
    DL_FOREACH_SAFE (session->requests, request, next) {
        if (is_greeting(request) || (request->sent && !is_repeatable(request))) {
            lost += !is_greeting(request);
            remove_request(session, request);
        } else if (request->sent) {
            request->sent = false;
            request->repeated = true;
        }
    }
    return lost;
}

static void dial(session *session, const link_address *address)
{
    session->link = link_open(address);
    session->heard_at_ms = link_now_ms();
    session->pinged = true; /* the hello is its ping */
    enqueue(session, "hello", NULL);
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
}

/* Always true: it fills the event. */
static bool drop(session *session, const char *why, session_event *event)
{
    snprintf(session->problem, sizeof session->problem, "%s", why);
    event->lost = hang_up(session);
    event->kind = session->reached ? SESSION_DROPPED : SESSION_UNREACHABLE;
    event->text = session->problem;
    if (!session->reached) {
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
    return IS_ONE_OF(address->host, "127.0.0.1", "::1", "localhost");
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
    if (!session->requests)
        session->failures = session->hops = 0;
    flush(session);
}

static bool take_reply(session *session, session_request *request, session_event *event)
{
    const cJSON *reply = event->message;
    const char *type = request->type, *code = json_get_text(reply, "code");
    if (strcmp(code, "moved") == 0) {
        request->sent = false;
        return follow(session, json_get_text(reply, "address"), event);
    }
    bool greeting = is_greeting(request), resume = strcmp(type, "room.resume") == 0;
    *event = (session_event){SESSION_REPLY, type, event->message, request->repeated, 0};
    remove_request(session, request);
    if (resume && IS_ONE_OF(code, "no_such_room", "bad_token")) {
        event->kind = SESSION_UNSEATED;
        event->text = code;
        return true;
    }
    if (greeting && *code)
        return drop(session, json_get_text(reply, "message"), event);
    session->reached = true;
    if (*json_get_text(reply, "token")) {
        text_set(&session->room, json_get_text(reply, "room"));
        text_set(&session->token, json_get_text(reply, "token"));
    }
    if (strcmp(type, "hello") == 0 && session->token.length)
        send_resume(session);
    else if (greeting || session->ready)
        become_ready(session);
    return true;
}

static bool take_bye(session *session, session_event *event)
{
    const char *reason = json_get_text(event->message, "reason");
    if (IS_ONE_OF(reason, "replaced", "kicked", "room_closed")) {
        hang_up(session);
        event->kind = SESSION_UNSEATED;
        event->text = reason;
        return true;
    }
    char why[128];
    snprintf(why, sizeof why, "the server closed the connection (%.40s)", reason);
    return drop(session, why, event);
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
    if (!IS_ONE_OF(type, "ok", "error"))
        return true;
    /* Replies come in order, so one that lacks its id answers the oldest request. */
    int64_t id = json_get_int(event->message, "id", -1);
    session_request *request;
    DL_FOREACH (session->requests, request) {
        if (request->sent && (id < 0 || request->id == id))
            return take_reply(session, request, event);
    }
    return false;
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
            enqueue(session, "ping", NULL);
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
    if (session->link && !session->ready && !session_awaits(session, "hello") &&
        !session_awaits(session, "room.resume"))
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
