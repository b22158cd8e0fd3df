#include "client/scenario/step.h"

#include <stdlib.h>

#include "client/scenario/pattern.h"
#include "client/scenario/values.h"

static bool expect(cast *all, const cJSON *pattern, const cJSON *value, const char *name)
{
    return !pattern || pattern_match(pattern, value, name, all->saved, all->problem);
}

static bool check_reply(cast *all, const actor *one, const cJSON *step, const cJSON *id)
{
    const cJSON *ok = json_get(step, "ok"), *error = json_get(step, "error"), *reply = one->reply;
    const char *code = json_get_text(reply, "code");
    if (!reply && json_get(step, "bye") && !ok && !error)
        return true;
    if (!reply) {
        buffer_add_format(all->problem, "no reply: %s%s%s\n", link_error(one->link),
                          *one->bye ? ", after bye " : "", one->bye);
        return false;
    }
    if (strcmp(json_get_text(reply, "type"), error ? "error" : "ok") != 0 ||
        (error && cJSON_IsString(error) && strcmp(error->valuestring, code) != 0)) {
        buffer_add_format(all->problem, "reply\n  - expected %s", error ? "error " : "ok");
        if (error)
            pattern_describe(all->problem, error);
        buffer_add_text(all->problem, "\n  + received ");
        pattern_describe(all->problem, reply);
        buffer_add_char(all->problem, '\n');
        return false;
    }
    bool has_id = cJSON_IsNumber(id) || cJSON_IsString(id);
    return expect(all, has_id ? id : NULL, json_get(reply, "id"), "reply.id") &&
           expect(all, cJSON_IsObject(error) ? error : ok, reply, "reply");
}

static cJSON *make_request(cast *all, const cJSON *action)
{
    cJSON *request = cJSON_IsObject(action) ? cJSON_Duplicate(action, true) : cJSON_CreateObject();
    if (cJSON_IsNumber(action)) {
        cJSON_AddStringToObject(request, "type", "test.advance");
        cJSON_AddNumberToObject(request, "ms", action->valuedouble);
    }
    if (!json_get(request, "id"))
        cJSON_AddNumberToObject(request, "id", (double)++all->last_id);
    return request;
}

static bool ask(cast *all, actor *one, const cJSON *step, const cJSON *action)
{
    if (!strcmp(action->string, "raw")) {
        if (!cJSON_IsString(action))
            buffer_add_text(all->problem, "\"raw\" must be a string\n");
        return cJSON_IsString(action) && actor_ask(all, one, action->valuestring, false) &&
               check_reply(all, one, step, NULL);
    }
    cJSON *request = make_request(all, action);
    char *text = cJSON_PrintUnformatted(request);
    bool passed =
        actor_ask(all, one, text, true) && check_reply(all, one, step, json_get(request, "id"));
    /* Its last state is of a room that will send it no more. */
    if (passed && !json_get(step, "error") &&
        !strcmp(json_get_text(request, "type"), "room.leave")) {
        cJSON_Delete(one->dump);
        one->dump = NULL;
    }
    free(text);
    cJSON_Delete(request);
    return passed;
}

static bool act(cast *all, actor *one, const cJSON *step, const cJSON *action)
{
    const char *kind = action->string, *word = json_get_text(step, kind);
    bool websocket = all->options->websocket, done;
    cast_forget(all);
    if (!strcmp(kind, "connect"))
        done = actor_connect(all, one,
                             !strcmp(word, "websocket") || (websocket && strcmp(word, "tcp") != 0));
    else if (!strcmp(kind, "disconnect"))
        done = actor_disconnect(all, one);
    else if (!strcmp(kind, "restart"))
        done = scenario_server_restart(all->server, !strcmp(word, "crash"), all->problem);
    else if (!strcmp(kind, "disk"))
        done = scenario_server_fill_disk(all->server, !strcmp(word, "full"), all->problem);
    else
        return (one->link || actor_connect(all, one, websocket)) && ask(all, one, step, action) &&
               cast_catch_up(all, one);
    return done && cast_catch_up(all, NULL);
}

static bool has_arrived(cast *all, const actor *one, const cJSON *pattern)
{
    for (const cJSON *message = one->pushed->child; message; message = message->next)
        if (pattern_match(pattern, message, "", all->saved, NULL))
            return true;
    return false;
}

static bool check_arrival(cast *all, actor *one, const cJSON *pattern)
{
    if (!pattern || cast_wait(all, one, has_arrived, pattern))
        return true;
    const cJSON *nearest = NULL;
    const char *type = json_get_text(pattern, "type");
    for (const cJSON *message = one->pushed->child; message; message = message->next)
        if (!*type || !strcmp(type, json_get_text(message, "type")))
            nearest = message;
    buffer_add_text(all->problem, "no such message came; the last of its type differs:\n");
    expect(all, pattern, nearest, "message");
    return false;
}

static bool has_hung_up(cast *all, const actor *one, const cJSON *argument)
{
    (void)all, (void)argument;
    return one->closed;
}

static bool check_bye(cast *all, actor *one, const cJSON *reason)
{
    if (!reason)
        return true;
    if (!cast_wait(all, one, has_hung_up, NULL)) {
        buffer_add_text(all->problem, "the server did not close the connection\n");
        return false;
    }
    cJSON said = {.type = cJSON_String, .valuestring = one->bye};
    return expect(all, reason, *one->bye ? &said : NULL, "bye");
}

static bool check(cast *all, actor *one, const cJSON *step)
{
    if (!check_arrival(all, one, json_get(step, "await")) ||
        !check_bye(all, one, json_get(step, "bye")))
        return false;
    bool passed = expect(all, json_get(step, "state"), json_get(one->dump, "state"), "state");
    passed &= expect(all, json_get(step, "pushed"), one->pushed, "pushed");
    passed &= expect(all, json_get(step, "shown"), one->shown, "shown");
    return passed && !all->problem->length;
}

static bool run_once(cast *all, actor *one, const cJSON *source)
{
    cJSON *step = values_expand(source, all->saved, all->problem);
    if (!step)
        return false;
    const cJSON *action = scenario_action(step);
    bool passed = (!action || act(all, one, step, action)) && check(all, one, step);
    cJSON_Delete(step);
    return passed;
}

bool step_run(cast *all, const char *client, const cJSON *step)
{
    actor *one = cast_find(all, client);
    if (!one)
        return false;
    if (!scenario_action(step) && !one->link) {
        buffer_add_format(all->problem, "%s has not connected or sent anything yet\n", client);
        return false;
    }
    cJSON *name = cJSON_CreateString(client);
    object_set(all->saved, "client", name);
    cJSON_Delete(name);

    /* The name of a client and a note are no values to work out. */
    cJSON *source = cJSON_Duplicate(step, true);
    cJSON_DeleteItemFromObjectCaseSensitive(source, "as");
    cJSON_DeleteItemFromObjectCaseSensitive(source, "note");
    bool passed = true;
    for (int64_t time = json_get_int(step, "times", 1); time > 0 && passed; time--) {
        passed = false;
        for (int64_t tries = json_get_int(step, "tries", 1); tries > 0 && !passed; tries--) {
            all->problem->length = 0;
            passed = run_once(all, one, source);
        }
    }
    cJSON_Delete(source);
    return passed;
}
