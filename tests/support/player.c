#include "tests/support/player.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/text/utf8.h"
#include "protocol/limits.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

player player_connect_to(const link_address *address)
{
    char error[LINK_ERROR_BYTES];
    player player = {.link = link_connect(address, PATIENCE_MS, error)};
    if (!player.link)
        fail_msg("%s", error);
    return player;
}

player player_connect(const test_server *server)
{
    return player_connect_to(&server->child.address);
}

void player_close(player *player)
{
    link_close(player->link);
    cJSON_Delete(player->state_message);
    cJSON_Delete(player->message);
    player->link = NULL;
    player->state_message = player->message = NULL;
}

static void check_wire_rules(const cJSON *value)
{
    assert_false(cJSON_IsNull(value));
    if (value->string)
        assert_null(strpbrk(value->string, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
    if (cJSON_IsString(value))
        assert_true(utf8_is_printable(value->valuestring, strlen(value->valuestring)));
    for (const cJSON *member = value->child; member; member = member->next)
        check_wire_rules(member);
}

static void take_state(player *player, cJSON *message)
{
    assert_true(json_get_int(message, "seq", -1) >= player->seq);
    player->seq = json_get_int(message, "seq", -1);
    cJSON_Delete(player->state_message);
    player->state_message = message;
    player->states++;
    const cJSON *shot;
    cJSON_ArrayForEach (shot, state_at(player, "battle.turns"))
        player->actions += cJSON_GetArraySize(shot);
}

const char *player_take(player *player, span text)
{
    assert_in_range(text.length, 2, MESSAGE_MAX_BYTES);
    json_problem problem;
    cJSON *message = json_parse(text, 16, &problem);
    if (!message) {
        fail_msg("%s at byte %zu of %.*s", problem.what, problem.offset, (int)text.length,
                 text.data);
        return "";
    }
    check_wire_rules(message);
    const char *type = json_get_text(message, "type");
    if (strcmp(type, "state") == 0) {
        take_state(player, message);
        return type;
    }
    cJSON_Delete(player->message);
    player->message = message;
    if (json_get(message, "token")) {
        snprintf(player->room, sizeof player->room, "%s", json_get_text(message, "room"));
        snprintf(player->token, sizeof player->token, "%s", json_get_text(message, "token"));
    }
    return type;
}

const char *player_receive(player *player)
{
    span text;
    link_status status = link_receive(player->link, &text, PATIENCE_MS);
    if (status == LINK_CLOSED)
        return "";
    assert_int_equal(status, LINK_MESSAGE);
    return player_take(player, text);
}

__attribute__((format(printf, 2, 0))) static void send_members(player *player, const char *format,
                                                               va_list arguments)
{
    char members[4096];
    vsnprintf(members, sizeof members, format, arguments);
    buffer request = {0};
    buffer_add_char(&request, '{');
    add_with_quotes(&request, members);
    buffer_add_char(&request, '}');
    assert_true(link_send(player->link, buffer_span(&request)));
    buffer_free(&request);
}

static const char *await_reply(player *player)
{
    for (;;) {
        const char *type = player_receive(player);
        assert_string_not_equal(type, "");
        if (strcmp(type, "ok") == 0 || strcmp(type, "error") == 0)
            return json_get_text(player->message, "code");
    }
}

#define SEND_ARGUMENTS(player, format)                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    send_members(player, format, arguments);                                                       \
    va_end(arguments)

void player_send(player *player, const char *format, ...)
{
    SEND_ARGUMENTS(player, format);
}

const char *player_try(player *player, const char *format, ...)
{
    SEND_ARGUMENTS(player, format);
    return await_reply(player);
}

void player_ask(player *player, const char *format, ...)
{
    SEND_ARGUMENTS(player, format);
    if (*await_reply(player))
        fail_msg("%s was refused: %s", format, json_get_text(player->message, "message"));
}

void player_settle(player *player)
{
    while (!cJSON_IsTrue(state_at(player, "battle.waiting")) &&
           !*state_text(player, "battle.outcome"))
        assert_string_not_equal(player_receive(player), "");
}

const char *player_await_bye(player *player)
{
    while (*player_receive(player)) {
    }
    return json_get_text(player->message, "reason");
}

void player_choose(player *player)
{
    const cJSON *option;
    cJSON_ArrayForEach (option, state_at(player, "battle.options"))
        if (!*json_get_text(option, "blocked"))
            break;
    const cJSON *target = cJSON_GetArrayItem(json_get(option, "targets"), 0);
    player_ask(player,
               "'type':'battle.act','action':'%s','spellindex':%" PRId64
               ",'item':'%s','targetindex':%d,'turn':%" PRId64,
               json_get_text(option, "action"), json_get_int(option, "spellindex", -1),
               json_get_text(option, "item"), target ? target->valueint : -1,
               state_int(player, "battle.turn"));
    player_settle(player);
}

const cJSON *state_at(const player *player, const char *path)
{
    const cJSON *value = json_get(player->state_message, "state");
    char steps[128], *rest;
    snprintf(steps, sizeof steps, "%s", path);
    for (char *step = strtok_r(steps, ".", &rest); step; step = strtok_r(NULL, ".", &rest))
        value = cJSON_IsArray(value) ? cJSON_GetArrayItem(value, (int)strtol(step, NULL, 10))
                                     : json_get(value, step);
    return value;
}

int64_t state_int(const player *player, const char *path)
{
    int64_t number = 0;
    if (!json_as_int(state_at(player, path), &number))
        fail_msg("the state has no number at %s", path);
    return number;
}

const char *state_text(const player *player, const char *path)
{
    const char *text = cJSON_GetStringValue(state_at(player, path));
    return text ? text : "";
}
