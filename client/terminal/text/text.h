/* Styled text: UTF-8 in which a control byte switches the style. Text from outside loses its
 * control characters on the way in, and no control byte is ever written to the terminal. */
#ifndef ONCEMORE_TERMINAL_TEXT_H
#define ONCEMORE_TERMINAL_TEXT_H

#include <stdbool.h>
#include <wchar.h>

#include "common/text/json_read.h"

#define PLAIN "\x01"
#define DIM "\x02"
#define BOLD "\x03"
#define GREEN "\x04"
#define RED "\x05"
#define YELLOW "\x06"
#define BLUE "\x0e"
#define CYAN "\x0f"
#define MAGENTA "\x10"
#define GOLD "\x11"
#define ACCENT "\x12"
#define ON_YELLOW "\x13"
#define ON_RED "\x14"
#define ON_MAGENTA "\x15"
#define ON_CYAN "\x16"
#define ON_GREEN "\x17"
#define WHITE_ON_BLACK "\x18"
enum { STYLE_COUNT = 0x20 };

/* One character as this locale can show it, or a switch of style, or a line break. */
typedef struct glyph {
    size_t size; /* bytes read */
    char style;  /* 0 unless it is a switch */
    wchar_t shown;
    int width;
} glyph;

glyph text_glyph(const char *text);
int text_width(const char *text);

/* Adds at most `width` columns, ending in an ellipsis if cut, and gives the columns added. */
int text_add_cut(buffer *out, const char *text, int width);

/* Adds exactly `width` columns. A cut name keeps the letter that tells Wolf A from Wolf B. */
void text_add_cell(buffer *out, const char *text, int width);

void text_add_repeated(buffer *out, const char *text, int count);
void text_add_bar(buffer *out, const char *style, int64_t value, int64_t max, int width);

/* Start with {text}; each call fills `row` with the next one, in the style that the last left. */
typedef struct text_wrap {
    const char *rest;
    char style;
} text_wrap;
bool text_next_row(text_wrap *wrap, int width, buffer *row);
int text_row_count(const char *text, int width);

/* Adds the text in the locale's encoding, without styles. */
void text_add_for_locale(buffer *out, const char *text);

/* Replaces `out` with printable UTF-8 made from what a person typed in the locale's encoding. */
void text_set_typed(buffer *out, const char *typed, size_t length);

/* Replaces `out`, which then ends in a NUL. */
void text_set(buffer *out, const char *text);

/* As buffer_text, for a buffer that must not grow. */
const char *text_of(const buffer *text);

/* The whole text as a number from 0 to 999,999, or -1. */
int text_number(const char *text);

/* Both lists end with NULL. */
bool text_is_one_of(const char *word, const char *const *words);
const char *text_look_up(const char *const pairs[][2], const char *key, const char *fallback);
#define IS_ONE_OF(word, ...) text_is_one_of(word, (const char *const[]){__VA_ARGS__, NULL})

/* Parses a JSON object and replaces the control characters in its keys and strings. */
cJSON *text_parse_clean(span json);

#endif
