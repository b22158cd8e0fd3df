#include "client/scenario/cast.h"

#include <poll.h>
#include <sys/socket.h>

#include "client/link/apply_patch.h"
#include "client/scenario/pattern.h"
#include "common/text/json_write.h"

static void forget(actor *one)
{
    cJSON_Delete(one->pushed);
    cJSON_Delete(one->shown);
    one->pushed = cJSON_CreateArray();
    one->shown = cJSON_CreateArray();
    one->pushed_count = one->shown_count = 0;
}

void cast_forget(cast *all)
{
    for (size_t i = 0; i < all->count; i++)
        forget(&all->actors[i]);
}

actor *cast_find(cast *all, const char *name)
{
    for (size_t i = 0; i < all->count; i++)
        if (!strcmp(all->actors[i].name, name))
            return &all->actors[i];
    if (all->count == SCENARIO_MAX_CLIENTS) {
        buffer_add_format(all->problem, "a test has at most %d clients\n", SCENARIO_MAX_CLIENTS);
        return NULL;
    }
    actor *one = &all->actors[all->count++];
    one->name = name;
    forget(one);
    return one;
}

void cast_free(cast *all)
{
    for (actor *one = all->actors; one < all->actors + all->count; one++) {
        link_close(one->link);
        cJSON_Delete(one->reply);
        cJSON_Delete(one->dump);
        cJSON_Delete(one->pushed);
        cJSON_Delete(one->shown);
    }
    cJSON_Delete(all->saved);
}

static void record(const cast *all, const actor *one, const char *direction, span message)
{
    if (!all->options->record)
        return;
    buffer line = {0};
    json_object(&line, NULL);
    json_string(&line, "client", one->name);
    json_raw(&line, direction, message.data, message.length);
    json_end_document(&line);
    fprintf(all->options->record, "%s\n", buffer_text(&line));
    buffer_free(&line);
}

static void remember(cast *all, const actor *one, const cJSON *owner, const char *key)
{
    if (!json_get(owner, key))
        return;
    buffer name = {0};
    buffer_add_format(&name, "%s.%s", one->name, key);
    object_set(all->saved, buffer_text(&name), json_get(owner, key));
    buffer_free(&name);
}

static void keep(cJSON *list, int *count, int limit, cJSON *item)
{
    cJSON_AddItemToArray(list, item);
    if (*count == limit)
        cJSON_DeleteItemFromArray(list, 0);
    else
        ++*count;
}

static void read_dump(cast *all, actor *one)
{
    const cJSON *message = one->dump;
    const cJSON *battle = json_get(json_get(message, "state"), "battle"), *shot, *action;
    const cJSON *turns = json_get(battle, "turns");
    remember(all, one, message, "seq");
    remember(all, one, battle, "turn");
    cJSON_ArrayForEach (shot, turns)
        cJSON_ArrayForEach (action, shot)
            keep(one->shown, &one->shown_count, CAST_KEPT_ACTIONS, cJSON_Duplicate(action, true));
}

static bool take_patch(cast *all, actor *one, const cJSON *message)
{
    bool fits =
        json_get_int(message, "base", -1) == json_get_int(one->dump, "seq", -2) &&
        link_apply_patch(cJSON_GetObjectItem(one->dump, "state"), json_get(message, "patch"));
    if (!fits) {
        buffer_add_format(all->problem, "%s was sent a patch that does not fit its state\n",
                          one->name);
        return false;
    }
    object_set(one->dump, "seq", json_get(message, "seq"));
    read_dump(all, one);
    return true;
}

static bool take(cast *all, actor *one, span text)
{
    json_problem flaw = {"it is not an object", 0};
    cJSON *message = json_parse(text, SCENARIO_MAX_DEPTH, &flaw);
    if (!cJSON_IsObject(message)) {
        buffer_add_format(all->problem, "%s was sent something that is not a message: %s\n",
                          one->name, flaw.what);
        cJSON_Delete(message);
        return false;
    }
    record(all, one, "received", text);
    const char *type = json_get_text(message, "type");
    if (!strcmp(type, "ok") || !strcmp(type, "error")) {
        bool expected = !one->reply;
        if (!expected)
            buffer_add_format(all->problem, "%s got a reply to no request\n", one->name);
        cJSON_Delete(one->reply);
        one->reply = message;
        return expected;
    }
    if (!strcmp(type, "state")) {
        cJSON_Delete(one->dump);
        one->dump = cJSON_Duplicate(message, true);
        read_dump(all, one);
    }
    bool fits = strcmp(type, "patch") != 0 || take_patch(all, one, message);
    if (!strcmp(type, "bye"))
        snprintf(one->bye, sizeof one->bye, "%s", json_get_text(message, "reason"));
    keep(one->pushed, &one->pushed_count, CAST_KEPT_MESSAGES, message);
    return fits;
}

static bool is_connected(const actor *one)
{
    return one->link && !one->closed;
}

/* Reads every client, so that none is dropped as too slow while another is waited for. */
static bool read_all(cast *all, int timeout_ms)
{
    struct pollfd waiting[SCENARIO_MAX_CLIENTS];
    for (size_t i = 0; i < all->count; i++) {
        const actor *one = &all->actors[i];
        waiting[i] = is_connected(one)
                         ? (struct pollfd){link_fd(one->link), link_events(one->link), 0}
                         : (struct pollfd){-1, 0, 0};
    }
    poll(waiting, all->count, timeout_ms);
    for (size_t i = 0; i < all->count; i++) {
        actor *one = &all->actors[i];
        span text;
        link_status status = waiting[i].revents ? link_next(one->link, &text) : LINK_NONE;
        one->closed |= status == LINK_CLOSED;
        if (status == LINK_MESSAGE && !take(all, one, text))
            return false;
    }
    return true;
}

bool cast_wait(cast *all, actor *one, actor_condition *holds, const cJSON *argument)
{
    int64_t deadline_ms = link_now_ms() + all->options->timeout_ms;
    while (!holds(all, one, argument)) {
        int64_t left_ms = deadline_ms - link_now_ms();
        if (left_ms < 0 || !is_connected(one) || !read_all(all, (int)left_ms))
            return false;
    }
    return true;
}

bool actor_connect(cast *all, actor *one, bool websocket)
{
    if (is_connected(one) && !actor_disconnect(all, one))
        return false;
    link_close(one->link);
    cJSON_Delete(one->dump);
    link_address address = all->server->address;
    address.websocket |= websocket;
    char error[LINK_ERROR_BYTES];
    one->link = link_connect(&address, all->options->timeout_ms, error);
    one->dump = NULL;
    one->closed = false;
    *one->bye = '\0';
    if (!one->link)
        buffer_add_format(all->problem, "%s\n", error);
    return one->link != NULL;
}

static bool is_closed(cast *all, const actor *one, const cJSON *argument)
{
    (void)all, (void)argument;
    return !is_connected(one);
}

static bool wait_or_say(cast *all, actor *one, actor_condition *holds, const char *what)
{
    size_t before = all->problem->length;
    if (cast_wait(all, one, holds, NULL))
        return true;
    if (all->problem->length == before)
        buffer_add_format(all->problem, "%s waited %d ms in vain for %s\n", one->name,
                          all->options->timeout_ms, what);
    return false;
}

bool actor_disconnect(cast *all, actor *one)
{
    if (is_connected(one))
        shutdown(link_fd(one->link), SHUT_WR);
    return wait_or_say(all, one, is_closed, "the server to hang up");
}

static bool is_answered(cast *all, const actor *one, const cJSON *argument)
{
    return one->reply || is_closed(all, one, argument);
}

bool actor_ask(cast *all, actor *one, const char *text, bool is_json)
{
    cJSON_Delete(one->reply);
    one->reply = NULL;
    if (is_json)
        record(all, one, "sent", (span){text, strlen(text)});
    link_send_text(one->link, text);
    if (!wait_or_say(all, one, is_answered, "a reply"))
        return false;
    remember(all, one, one->reply, "room");
    remember(all, one, one->reply, "token");
    if (json_get(one->reply, "room"))
        remember(all, one, one->reply, "seat");
    return true;
}

/* With no player online a room stands still, even in the middle of the foes' turns. */
static bool is_at_rest(cast *all, const actor *one, const cJSON *argument)
{
    const cJSON *state = json_get(one->dump, "state"), *room = json_get(state, "room");
    const cJSON *seats = json_get(room, "seats"), *seat;
    bool attended = false;
    cJSON_ArrayForEach (seat, seats)
        attended |= !strcmp(json_get_text(seat, "presence"), "online");
    return strcmp(json_get_text(room, "phase"), "battle") != 0 || !attended ||
           json_get_bool(room, "paused") || json_get_bool(json_get(state, "battle"), "waiting") ||
           is_closed(all, one, argument);
}

/* Replies come in order, so a ping's follows all that was sent before. */
static bool ping(cast *all, actor *one)
{
    return !is_connected(one) || actor_ask(all, one, "{\"type\":\"ping\"}", true);
}

bool cast_catch_up(cast *all, actor *asker)
{
    const char *rest = "the battle to need a choice or end";
    if (asker && !wait_or_say(all, asker, is_at_rest, rest))
        return false;
    for (actor *one = all->actors; one < all->actors + all->count; one++)
        if (one != asker && !(ping(all, one) && wait_or_say(all, one, is_at_rest, rest)))
            return false;
    return true;
}
