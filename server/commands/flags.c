#include "server/commands/flags.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "common/text/alloc.h"
#include "common/text/utf8.h"
#include "server/commands/commands.h"

enum { MAX_FLAGS = 64, HELP_COLUMN = 30 };

int complain(int status, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    buffer clean = {0};
    utf8_add_printable(&clean, message, strlen(message));
    fprintf(stderr, "oncemore: %s\n", buffer_text(&clean));
    buffer_free(&clean);
    return status;
}

/* Flags point at their text until the program ends, so text that argv does not hold stays here. */
static char *keep(const char *text)
{
    static char kept[16384];
    static size_t used;
    size_t size = strlen(text) + 1;
    if (size > sizeof kept - used)
        exit(complain(EXIT_WRONG_CALL, "the ONCEMORE_ variables pass %zu bytes", sizeof kept));
    used += size;
    return memcpy(kept + used - size, text, size);
}

static bool is_among(const char *choices, const char *value)
{
    for (const char *at = choices;; at++) {
        size_t length = strcspn(at, "|");
        if (length == strlen(value) && strncasecmp(at, value, length) == 0)
            return true;
        at += length;
        if (!*at)
            return false;
    }
}

/* How much of a misplaced argument a complaint may repeat. It could be a database's URL or
 * settings, with a password in them. */
static int safe_length(const char *argument)
{
    return (int)strcspn(argument, strchr(argument, '@') ? ":=@" : "=");
}

#define SAFELY(argument)                                                                           \
    safe_length(argument), (argument), (argument)[safe_length(argument)] ? "…" : ""

static bool refuse(const char *source, const char *expected, const char *value)
{
    complain(0, "%s takes %s, not \"%.*s%s\"", source, expected, SAFELY(value));
    return false;
}

static bool set_number(const flag *flag, const char *source, const char *value)
{
    char *end, expected[80];
    errno = 0;
    long long number = strtoll(value, &end, 10);
    if (!errno && end != value && !*end && number >= flag->min && number <= flag->max) {
        *flag->number = number;
        return true;
    }
    snprintf(expected, sizeof expected, "a whole number from %" PRId64 " to %" PRId64, flag->min,
             flag->max);
    return refuse(source, expected, value);
}

static bool set_value(const flag *flag, const char *source, const char *value)
{
    if (flag->on) {
        *flag->on = is_among("1|true|yes|on", value);
        return *flag->on || is_among("0|false|no|off", value) || refuse(source, "1 or 0", value);
    }
    if (flag->number)
        return set_number(flag, source, value);
    if (flag->list) {
        if (flag->list->count == FLAG_MAX_REPEATS) {
            complain(0, "%s takes at most %d values", source, FLAG_MAX_REPEATS);
            return false;
        }
        flag->list->items[flag->list->count++] = value;
        return true;
    }
    if (strchr(flag->placeholder, '|')) {
        if (!is_among(flag->placeholder, value))
            return refuse(source, flag->placeholder, value);
        char *lower = keep(value);
        for (char *at = lower; *at; at++)
            *at = (char)tolower((unsigned char)*at);
        value = lower;
    }
    *flag->text = value;
    return true;
}

static bool set_from_file(const flag *flag, const char *variable, const char *path)
{
    char secret[1024];
    FILE *file = fopen(path, "r");
    bool has_line = file && fgets(secret, sizeof secret, file);
    if (!has_line) /* what does not look like a path may be the secret itself */
        complain(0, "%s: cannot read %s: %s", variable,
                 *path == '/' || *path == '.' ? path : "the file that it names",
                 file ? "it is empty" : strerror(errno));
    if (file)
        fclose(file);
    if (!has_line)
        return false;
    secret[strcspn(secret, "\r\n")] = '\0';
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t skipped = strncmp(secret, byte_order_mark, 3) == 0 ? 3 : 0;
    return set_value(flag, variable, keep(secret + skipped));
}

static bool set_from_environment(const flag *flag)
{
    char variable[80];
    int length = snprintf(variable, sizeof variable, "ONCEMORE_%s", flag->name);
    for (char *at = variable; *at; at++)
        *at = (char)(*at == '-' ? '_' : toupper((unsigned char)*at));
    const char *value = getenv(variable);
    if (!value || !*value) {
        snprintf(variable + length, sizeof variable - (size_t)length, "_FILE");
        const char *path = flag->secret ? getenv(variable) : NULL;
        return !path || !*path || set_from_file(flag, variable, path);
    }
    if (!flag->list)
        return set_value(flag, variable, value);
    char *rest;
    for (char *item = strtok_r(keep(value), ",", &rest); item; item = strtok_r(NULL, ",", &rest))
        if (!set_value(flag, variable, item))
            return false;
    return true;
}

static void print_help(const command_line *line)
{
    printf("Usage: oncemore %s\n\n%s\n\n", line->usage, line->summary);
    for (const flag *flag = line->flags; flag < line->flags + line->flag_count; flag++) {
        int width = printf("  --%s %s", flag->name, flag->on ? "" : flag->placeholder);
        printf("%*s%s", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", flag->help);
        if (flag->number && *flag->number >= flag->min)
            printf(" (%" PRId64 ")", *flag->number);
        else if (flag->text && *flag->text && **flag->text)
            printf(" (%s)", *flag->text);
        putchar('\n');
    }
    puts("\nEach flag is also read from its variable: --some-flag from ONCEMORE_SOME_FLAG.");
}

static const flag *find_flag(const command_line *line, const char *argument)
{
    size_t length = strcspn(argument, "=");
    for (const flag *flag = line->flags; flag < line->flags + line->flag_count; flag++)
        if (argument[1] == '-' && length == strlen(flag->name) + 2 &&
            strncmp(argument + 2, flag->name, length - 2) == 0)
            return flag;
    return NULL;
}

static void refuse_flag(const command_line *line, const char *command, const char *argument)
{
    int length = safe_length(argument);
    for (const flag *flag = line->flags; flag < line->flags + line->flag_count; flag++) {
        const char *name = argument + strspn(argument, "-");
        size_t known = strlen(flag->name);
        if (flag->secret && strncmp(name, flag->name, known) == 0 && name[known] &&
            !strchr("-=", name[known])) {
            complain(0, "--%s needs a space or = before its value", flag->name);
            return;
        }
    }
    complain(0, "%s has no flag %.*s; see oncemore %s --help", command, length, argument, command);
}

/* Moves the operands to the front of argv, after the command's name. */
static bool read_arguments(command_line *line, int argc, char **argv, bool given[MAX_FLAGS])
{
    bool flags_ended = false;
    const flag *previous = NULL;
    for (int i = 1; i < argc; i++) {
        char *argument = argv[i];
        if (flags_ended || argument[0] != '-' || !argument[1]) {
            if (previous && previous->secret && line->operand_count >= line->max_operands) {
                complain(0, "--%s takes one value; put one that has spaces in quotes",
                         previous->name);
                return false;
            }
            previous = NULL;
            line->operands[line->operand_count++] = argument;
            continue;
        }
        flags_ended = strcmp(argument, "--") == 0;
        if (flags_ended)
            continue;
        const flag *flag = previous = find_flag(line, argument);
        if (!flag) {
            refuse_flag(line, argv[0], argument);
            return false;
        }
        char source[80];
        snprintf(source, sizeof source, "--%s", flag->name);
        const char *equals = strchr(argument, '=');
        const char *value = equals ? equals + 1 : flag->on ? "1" : argv[++i];
        if (!value || (!equals && *value == '-' && find_flag(line, value))) {
            complain(0, "%s needs a value: %s", source, flag->placeholder);
            return false;
        }
        given[flag - line->flags] = true;
        if (!set_value(flag, source, value))
            return false;
    }
    return true;
}

bool flags_parse(command_line *line, int argc, char **argv, int *status)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help(line);
            *status = EXIT_SUCCESS;
            return false;
        }
    }
    *status = EXIT_WRONG_CALL;
    bool given[MAX_FLAGS] = {false};
    line->operands = argv + 1;
    line->operand_count = 0;
    if (!read_arguments(line, argc, argv, given))
        return false;
    for (size_t i = 0; i < line->flag_count; i++)
        if (!given[i] && !set_from_environment(&line->flags[i]))
            return false;
    if (line->operand_count > line->max_operands) {
        complain(0, "\"%.*s%s\" was not expected; usage: oncemore %s",
                 SAFELY(line->operands[line->max_operands]), line->usage);
        return false;
    }
    if (line->operand_count < line->min_operands) {
        complain(0, "an argument is missing; usage: oncemore %s", line->usage);
        return false;
    }
    *status = EXIT_SUCCESS;
    return true;
}
