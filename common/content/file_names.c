#include "common/content/file_names.h"

#include <stdbool.h>
#include <stdlib.h>
#include <utf8proc.h>

static const char *mapped(arena *arena, const char *text, utf8proc_option_t options)
{
    utf8proc_uint8_t *result = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &result,
                 UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | options);
    const char *kept = arena_text(arena, result ? (const char *)result : text);
    free(result);
    return kept;
}

const char *composed_text(arena *arena, const char *text)
{
    return mapped(arena, text, 0);
}

static bool is_slash(char letter)
{
    return letter == '/' || letter == '\\';
}

char *plain_path(arena *arena, const char *path)
{
    char *plain = arena_text(arena, path), *end = plain;
    for (const char *at = path; *at; at++) {
        bool starts_name = end == plain || end[-1] == '/';
        if (starts_name && *at == '.' && is_slash(at[1]))
            at++;
        else if (!is_slash(*at))
            *end++ = *at;
        else if (!starts_name || at == path)
            *end++ = '/';
    }
    *end = '\0';
    return plain;
}

const char *path_key(arena *arena, const char *path)
{
    return mapped(arena, plain_path(arena, path), UTF8PROC_CASEFOLD);
}
