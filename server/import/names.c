/* A project's texts as a pack may hold them. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "common/text/alloc.h"
#include "common/text/utf8.h"
#include "server/import/conversion.h"

/* Leaves room for a number or a word beside it. */
enum { NAME_BYTES = PACK_MAX_NAME_BYTES - 16 };

static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/* The length of a code such as \I[5], \G or \{ at `at`; else 0. */
static size_t escape_code_length(const char *at)
{
    if (*at != '\\' || !at[1])
        return 0;
    if (strchr("{}$.|!><^", at[1]))
        return 2;
    size_t length = 1 + strspn(at + 1, letters);
    size_t inside = at[length] == '[' ? strcspn(at + length + 1, "[]") : 0;
    if (length > 1 && at[length] == '[' && at[length + 1 + inside] == ']')
        return length + inside + 2;
    return length > 1 ? 2 : 0;
}

const char *clean_text(conversion *work, const char *text, size_t most_bytes)
{
    buffer clean = {0};
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)text);
    text = composed ? composed : text;
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code = 0;
        size_t skipped = escape_code_length(text);
        size_t size = utf8_decode(text, (size_t)(end - text), &code);
        bool is_space = !size || code == ' ' || utf8_is_control(code);
        if (clean.length + size > most_bytes)
            break;
        if (!skipped && !is_space)
            buffer_add(&clean, text, size);
        else if (!skipped && clean.length && clean.data[clean.length - 1] != ' ')
            buffer_add_char(&clean, ' ');
        text += skipped ? skipped : size ? size : 1;
    }
    clean.length -= clean.length && clean.data[clean.length - 1] == ' ';
    const char *kept = arena_text(&work->arena, buffer_text(&clean));
    buffer_free(&clean);
    free(composed);
    return kept;
}

/* A formula can quote a name that has only one kind of quote. */
const char *clean_name(conversion *work, const char *text)
{
    char *name = (char *)clean_text(work, text, NAME_BYTES);
    for (char *quote = strchr(name, '\'') ? name : NULL; quote && (quote = strchr(quote, '"'));)
        *quote = '\'';
    return name;
}

const char *system_name(conversion *work, const cJSON *list, int place)
{
    const char *text = cJSON_GetStringValue(cJSON_GetArrayItem(list, place));
    char *name = (char *)clean_name(work, text ? text : "");
    for (char *at = name; (at = strpbrk(at, "\"\\{}"));)
        *at = '\'';
    return name[strspn(name, " _-")] ? name : "";
}

bool is_blank_or_separator(const char *name)
{
    static const char *const rulers[] = {"--", "==",   "**", "##", "__",   "~~",  "//",
                                         "──", "ーー", "■",  "▼",  "－－", "＝＝"};
    for (size_t i = 0; i < COUNT_OF(rulers); i++)
        if (strncmp(name, rulers[i], strlen(rulers[i])) == 0)
            return true;
    for (uint32_t code; *name;) {
        name += utf8_decode(name, strlen(name), &code);
        char group = *utf8proc_category_string((utf8proc_int32_t)code);
        if (group == 'L' || group == 'N' || code == '?' || code == U'？')
            return false;
    }
    return true;
}

const char *claim_name(conversion *work, name_map *taken, const char *name)
{
    const char *claimed = name;
    uint32_t number = name_map_get(taken, name);
    while (name_map_get(taken, claimed))
        claimed = formatted(work, "%s %u", name, ++number);
    *name_map_put(taken, &work->arena, claimed) = 1;
    *name_map_put(taken, &work->arena, name) = number ? number : 1;
    return claimed;
}

const char *formatted(conversion *work, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    if (vasprintf(&text, format, arguments) < 0)
        abort();
    va_end(arguments);
    const char *kept = arena_text(&work->arena, text);
    free(text);
    return kept;
}

const char *number_text(conversion *work, double number)
{
    buffer text = {0};
    buffer_add_milli(&text, llround(number * MILLI));
    const char *kept = arena_text(&work->arena, buffer_text(&text));
    buffer_free(&text);
    return kept;
}

const char *has_text(conversion *work, char side, const char *name)
{
    char quote = strchr(name, '\'') ? '"' : '\'';
    return formatted(work, "%c.has(%c%s%c)", side, quote, name, quote);
}
