#include "client/terminal/text/text.h"

#include <limits.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/utf8.h"

enum { MAX_JSON_DEPTH = 80 };

static wchar_t ascii_stand_in(uint32_t code)
{
    static const wchar_t fancy[] = L"■·─│┬▶›…↑↓◆✦★█▀▄’‘“”–—×→";
    static const char ascii[] = "#.-|+>>~^v***###''\"\"--x>";
    const wchar_t *found = wcschr(fancy, (wchar_t)code);
    return found ? ascii[found - fancy] : L'?';
}

/* Terminals disagree on how wide these make their neighbours, which would shift a whole row. */
static bool is_joiner(uint32_t code)
{
    return (code >= 0x200B && code <= 0x200F) || (code >= 0xFE00 && code <= 0xFE0F);
}

glyph text_glyph(const char *text)
{
    if (*text == '\n')
        return (glyph){.size = 1};
    if ((unsigned char)*text < STYLE_COUNT)
        return (glyph){.size = 1, .style = *text};
    uint32_t code;
    size_t size = utf8_decode(text, strnlen(text, 4), &code);
    if (!size || utf8_is_control(code))
        return (glyph){.size = size ? size : 1, .shown = L'?', .width = 1};
    if (is_joiner(code))
        return (glyph){.size = size};
    int width = wcwidth((wchar_t)code);
    if (width < 0)
        return (glyph){.size = size, .shown = ascii_stand_in(code), .width = 1};
    return (glyph){.size = size, .shown = (wchar_t)code, .width = width};
}

int text_width(const char *text)
{
    int width = 0;
    while (*text) {
        glyph next = text_glyph(text);
        width += next.width;
        text += next.size;
    }
    return width;
}

int text_add_cut(buffer *out, const char *text, int width)
{
    if (width <= 0)
        return 0;
    bool cut = text_width(text) > width;
    int used = 0;
    while (*text) {
        glyph next = text_glyph(text);
        if (used + next.width > width - cut)
            break;
        buffer_add(out, text, next.size);
        used += next.width;
        text += next.size;
    }
    if (cut)
        buffer_add_text(out, "…");
    return used + cut;
}

void text_add_cell(buffer *out, const char *text, int width)
{
    size_t length = strlen(text);
    bool keeps_last =
        width > 2 && length > 2 && text[length - 2] == ' ' && text_width(text) > width;
    int used = text_add_cut(out, text, width - keeps_last) + keeps_last;
    if (keeps_last)
        buffer_add_char(out, text[length - 1]);
    buffer_add_text(out, PLAIN);
    text_add_repeated(out, " ", width - used);
}

void text_add_repeated(buffer *out, const char *text, int count)
{
    for (int i = 0; i < count; i++)
        buffer_add_text(out, text);
}

void text_add_bar(buffer *out, const char *style, int64_t value, int64_t max, int width)
{
    int filled = 0;
    if (value > 0 && value >= max) {
        filled = width;
    } else if (value > 0) {
        /* Neither a scratch nor a last point may be rounded away. */
        filled = 1 + (int)((double)value / (double)max * (width - 1));
    }
    buffer_add_text(out, style);
    text_add_repeated(out, "■", filled);
    buffer_add_text(out, DIM);
    text_add_repeated(out, "·", width - filled);
    buffer_add_text(out, PLAIN);
}

/* The spaces inside a label on a coloured ground belong to it. */
static bool is_label(char style)
{
    return style >= *ON_YELLOW;
}

static const char *find_row_end(const char *text, char style, int width)
{
    const char *at = text, *space = NULL;
    for (int used = 0; *at && *at != '\n';) {
        glyph next = text_glyph(at);
        if (next.style)
            style = next.style;
        if (*at == ' ' && used && !is_label(style))
            space = at;
        if (used && used + next.width > width)
            return space ? space : at;
        used += next.width;
        at += next.size;
    }
    return at;
}

bool text_next_row(text_wrap *wrap, int width, buffer *row)
{
    if (!*wrap->rest)
        return false;
    const char *end = find_row_end(wrap->rest, wrap->style, width);
    row->length = 0;
    if (wrap->style)
        buffer_add_char(row, wrap->style);
    for (const char *at = wrap->rest; at < end; at++) {
        buffer_add_char(row, *at);
        if ((unsigned char)*at < STYLE_COUNT)
            wrap->style = *at;
    }
    buffer_text(row);
    wrap->rest = end + (*end == ' ' || *end == '\n');
    return true;
}

int text_row_count(const char *text, int width)
{
    text_wrap wrap = {.rest = text};
    buffer row = {0};
    int count = 0;
    while (text_next_row(&wrap, width, &row))
        count++;
    buffer_free(&row);
    return count;
}

void text_add_for_locale(buffer *out, const char *text)
{
    mbstate_t shift = {0};
    while (*text) {
        glyph next = text_glyph(text);
        char bytes[MB_LEN_MAX];
        size_t size = next.shown ? wcrtomb(bytes, next.shown, &shift) : 0;
        while (*text == '\n' && out->length && out->data[out->length - 1] == ' ')
            out->length--;
        if (*text == '\n')
            buffer_add_char(out, '\n');
        else if (size <= sizeof bytes)
            buffer_add(out, bytes, size);
        text += next.size;
    }
}

void text_set_typed(buffer *out, const char *typed, size_t length)
{
    out->length = 0;
    for (size_t at = 0; at < length;) {
        mbstate_t shift = {0};
        wchar_t wide = 0;
        size_t size = mbrtowc(&wide, typed + at, length - at, &shift);
        uint32_t code = (uint32_t)wide;
        /* The C locale knows ASCII alone, and what else reaches it is most likely UTF-8. */
        if (size > length - at)
            size = utf8_decode(typed + at, length - at, &code);
        if (size && code == '\t')
            code = ' ';
        utf8_encode(out, !size || utf8_is_control(code) ? '?' : code);
        at += size ? size : 1;
    }
    buffer_text(out);
}

void text_set(buffer *out, const char *text)
{
    buffer copy = {0}; /* `text` may point into `out` */
    buffer_add_text(&copy, text);
    buffer_text(&copy);
    buffer_free(out);
    *out = copy;
}

const char *text_of(const buffer *text)
{
    if (!text->length)
        return "";
    text->data[text->length] = '\0'; /* a buffer always has a byte to spare */
    return text->data;
}

int text_number(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    return digits && digits <= 6 && !text[digits] ? (int)strtol(text, NULL, 10) : -1;
}

bool text_is_one_of(const char *word, const char *const *words)
{
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words;
}

const char *text_look_up(const char *const pairs[][2], const char *key, const char *fallback)
{
    for (; (*pairs)[0]; pairs++)
        if (strcmp(key, (*pairs)[0]) == 0)
            return (*pairs)[1];
    return fallback;
}

static void clean_string(char **text)
{
    if (!*text || utf8_is_printable(*text, strlen(*text)))
        return;
    buffer clean = {0};
    utf8_add_printable(&clean, *text, strlen(*text));
    buffer_text(&clean);
    free(*text);
    *text = clean.data;
}

static void clean_tree(cJSON *value)
{
    for (; value; value = value->next) {
        clean_string(&value->string);
        clean_string(&value->valuestring);
        clean_tree(value->child);
    }
}

cJSON *text_parse_clean(span json)
{
    json_problem problem;
    cJSON *value = json_parse(json, MAX_JSON_DEPTH, &problem);
    if (!cJSON_IsObject(value)) {
        cJSON_Delete(value);
        return NULL;
    }
    clean_tree(value);
    return value;
}
