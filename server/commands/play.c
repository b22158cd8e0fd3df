#include <stdlib.h>
#include <string.h>

#include "client/terminal/play.h"
#include "common/text/alloc.h"
#include "protocol/limits.h"
#include "server/commands/commands.h"
#include "server/commands/pack_flags.h"
#include "server/commands/state_folder.h"

static play_speed speed_named(const char *name)
{
    if (strcmp(name, "normal") == 0)
        return SPEED_NORMAL;
    return strcmp(name, "fast") == 0 ? SPEED_FAST : SPEED_INSTANT;
}

static int play(play_settings *settings)
{
    buffer folder = {0};
    settings->state_folder = add_state_folder(&folder) ? folder.data : "";
    char error[LINK_ERROR_BYTES];
    bool played = terminal_play(settings, error);
    buffer_free(&folder);
    return played ? EXIT_SUCCESS : complain(EXIT_JOB_FAILED, "%s", error);
}

int command_play(int argc, char **argv)
{
    play_settings settings = {
        .name = "", .hero = "", .password = "", .language = "", .turn_seconds = -1};
    const char *speed = "normal";
    text_list data = {0}, packs = {0};
    const flag flags[] = {
        {"name", "NAME", "What the other players call you", .text = &settings.name},
        {"hero", "HERO", "The hero to play", .text = &settings.hero},
        {"password", "TEXT", "The server's password for creating rooms", .text = &settings.password,
         .secret = true},
        {"spectate", "", "Watch the room instead of taking a seat", .on = &settings.spectate},
        {"turn-seconds", "N", "The turn timer of a room that you create; 0 for none",
         .number = &settings.turn_seconds, .max = MAX_TURN_SECONDS},
        {"language", "TAG", "The language of a room that you create, such as es",
         .text = &settings.language},
        {"speed", "normal|fast|instant", "How fast the shots play", .text = &speed},
        {"plain", "", "Use the line interface on a terminal too", .on = &settings.plain},
        DATA_FLAG(&data),
        {"pack", "DIR", "Another name for --data", .list = &packs},
    };
    command_line line = {
        .usage = "play [flags] [ADDRESS|INVITE-LINK]",
        .summary = "Plays in the terminal. With no address: on this computer, with three bots.",
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .max_operands = 1};
    /* It is meant for a real server on this machine, and would hide the saved campaigns. */
    unsetenv("ONCEMORE_DATA");
    int status;
    if (!flags_parse(&line, argc, argv, &status))
        return status;
    link_address address;
    if (line.operand_count) {
        const char *problem = link_address_parse(&address, line.operands[0]);
        if (problem)
            return complain(EXIT_WRONG_CALL, "\"%.*s\" is not an address: %s",
                            length_without_secret(line.operands[0]), line.operands[0], problem);
        if (packs.count || data.count)
            return complain(EXIT_WRONG_CALL, "--data is for a game with no address");
        settings.address = &address;
    }
    settings.speed = speed_named(speed);
    const text_list *layers = packs.count ? &packs : &data;
    settings.packs = layers->items;
    settings.pack_count = layers->count;
    return play(&settings);
}
