#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "common/text/alloc.h"
#include "server/commands/commands.h"
#include "server/commands/flags.h"

static const struct {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"play", "Play in the terminal, with bots or on a server", command_play},
    {"serve", "Host rooms for browsers, terminals and other clients", command_serve},
    {"check", "Validate content packs", command_check},
    {"words", "List a game's texts, to be translated", command_words},
    {"import", "Turn an RPG Maker game into a pack", command_import},
    {"sim", "Play many battles without a server, for balancing", command_sim},
    {"replay", "Show or verify a replay", command_replay},
    {"test", "Run send-and-expect scenarios against a server", command_test},
    {"load", "Put a server under load with bots", command_load},
    {"admin", "See who is on, announce, ban and close rooms", command_admin},
    {"backup", "Copy a running server's SQLite store", command_backup},
    {"restore", "Put a backup in place of a stopped server's store", command_restore},
};

static void print_usage(FILE *to)
{
    fputs("Usage: oncemore COMMAND [flags]\n\nA server for co-op, turn-based battles.\n\n", to);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(to, "  %-8s%s\n", commands[i].name, commands[i].summary);
    fputs("\nSee oncemore COMMAND --help for its flags, and oncemore --version.\n", to);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_WRONG_CALL;
    }
    const char *name = argv[1];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return 0;
    }
    if (strcmp(name, "--version") == 0) {
        puts("oncemore " ONCEMORE_VERSION);
        return 0;
    }
    if (sodium_init() < 0)
        return complain(EXIT_JOB_FAILED, "libsodium cannot start");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(name, commands[i].name) == 0)
            return commands[i].run(argc - 1, argv + 1);
    return complain(EXIT_WRONG_CALL, "there is no command \"%.*s\"; see oncemore --help",
                    length_without_secret(name), name);
}
