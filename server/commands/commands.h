/* The subcommands. Each takes its own arguments, with its name as argv[0]. */
#ifndef ONCEMORE_COMMANDS_COMMANDS_H
#define ONCEMORE_COMMANDS_COMMANDS_H

#include <string.h>

enum { EXIT_JOB_FAILED = 1, EXIT_WRONG_CALL = 2 };

/* How much of an argument a message may repeat: a URL with a password is cut after its scheme. */
static inline int length_without_secret(const char *argument)
{
    return (int)strcspn(argument, strchr(argument, '@') ? ":" : "");
}

int command_serve(int argc, char **argv);
int command_play(int argc, char **argv);
int command_check(int argc, char **argv);
int command_words(int argc, char **argv);
int command_import(int argc, char **argv);
int command_sim(int argc, char **argv);
int command_replay(int argc, char **argv);
int command_test(int argc, char **argv);
int command_load(int argc, char **argv);
int command_admin(int argc, char **argv);
int command_backup(int argc, char **argv);
int command_restore(int argc, char **argv);

#endif
