/* The server's errors and byes in a player's words. Some of its own are meant for programmers. */
#include "client/terminal/text/describe.h"

#include <stdio.h>

static const char *const codes[][2] = {
    {"bad_json", "The server could not read that."},
    {"unknown_type", "This server is too old for that."},
    {"stale_turn", "The game had moved on, so that choice did not count."},
    {"bad_token", "That seat is no longer yours. The host can hand it back with a link."},
    {"no_such_room", "That room is not on this server. It may have closed."},
    {"seat_in_use", "Your seat is in use in another window or device. Continue to play here."},
    {"replaced", "Your seat was taken over from another window or device."},
    {"kicked", "The host removed you from the room."},
    {"room_closed", "That room has closed."},
    {"shutdown", "the server is stopping"},
    {"too_slow", "the connection could not keep up"},
    {"too_large", "a request was too large"},
    {"idle", "nothing was sent for a long time"},
    {"moved", "the room is moving to another node"},
    {NULL, NULL}};

static const char *const fields[][2] = {
    {"name", "A name needs 1 to 24 characters, and something to see."},
    {"text", "A chat line needs 1 to 500 characters."},
    {"room", "That is not a room's code."},
    {"slot", "A slot is helmet, armor, legwear, weapon or offhand."},
    {"stacks", "You can give 1 to 20 stacks."},
    {"enemies", "Name 1 to 8 foes."},
    {"difficulty", "A journey's difficulty is story, normal or hard."},
    {NULL, NULL}};

const char *describe_refusal(const cJSON *error)
{
    const char *message = json_get_text(error, "message");
    char field[16] = "";
    sscanf(message, "\"%15[a-z]", field);
    if (*field && dump_is(error, "code", "bad_request"))
        return text_look_up(fields, field, "The server did not accept that.");
    return text_look_up(codes, json_get_text(error, "code"),
                        *message ? message : "The server refused that.");
}

const char *describe_bye(const cJSON *bye)
{
    if (dump_is(bye, "reason", "server_full"))
        return "the server is full";
    if (dump_is(bye, "reason", "banned"))
        return "This server has banned your address.";
    return text_look_up(codes, json_get_text(bye, "reason"), "the server closed the connection");
}
