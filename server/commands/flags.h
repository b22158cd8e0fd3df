/* A command's flags as a table, which yields parsing, ONCEMORE_* variables and --help. */
#ifndef ONCEMORE_COMMANDS_FLAGS_H
#define ONCEMORE_COMMANDS_FLAGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FLAG_MAX_REPEATS = 64 };

typedef struct text_list {
    const char *items[FLAG_MAX_REPEATS];
    size_t count;
} text_list;

/* Exactly one of the pointers is set; what it points to holds the default. */
typedef struct flag {
    const char *name;        /* "max-rooms" is --max-rooms and ONCEMORE_MAX_ROOMS */
    const char *placeholder; /* "N"; with a `|`, as in "text|json", the only values allowed */
    const char *help;
    bool *on;
    int64_t *number, min, max;
    const char **text;
    text_list *list; /* repeated on the command line; separated by commas in its variable */
    bool secret;     /* may also come from the file that ONCEMORE_<NAME>_FILE names */
} flag;

typedef struct command_line {
    const char *usage; /* "check [--json] DIR…" */
    const char *summary;
    const flag *flags;
    size_t flag_count;
    size_t min_operands, max_operands;

    char **operands; /* set by flags_parse */
    size_t operand_count;
} command_line;

/* False when the command must end with `*status`: after --help, or a one-line complaint. */
bool flags_parse(command_line *line, int argc, char **argv, int *status);

/* Prints "oncemore: …" as one clean line on stderr and returns `status`. */
int complain(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
