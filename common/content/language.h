/* A pack's languages: translating its names, and wording whole sentences. docs/looks.md has the
 * format of a locale file. */
#ifndef ONCEMORE_CONTENT_LANGUAGE_H
#define ONCEMORE_CONTENT_LANGUAGE_H

#include "common/content/pack.h"
#include "common/text/buffer.h"

/* Marks one string literal as a text that players read. The build collects them for
 * `oncemore words`. */
#define TEXT(literal) "" literal

enum {
    LANGUAGE_TAG_SIZE = 36,
    SENTENCE_MAX_BYTES = 4096, /* a longer one is cut */
};

/* It belongs to its pack, so look it up when it is needed. NULL leaves every text as written. */
typedef struct language language;

/* Checks a tag and gives its usual spelling: "PT_br" becomes "pt-BR". */
bool language_tag(const char *text, char tag[LANGUAGE_TAG_SIZE]);

/* pt-BR falls back on pt, and then on the pack's default. A pack from a bundle has no translations,
 * so ask the server's current pack. */
const language *pack_language(const pack *pack, const char *tag);

/* Whether pack_language finds it without falling back on the default. */
bool pack_has_language(const pack *pack, const char *tag);

/* Its tag. */
const char *language_name(const language *language);

/* The merged table, as /locales/TAG.json. */
span language_json(const language *language);

/* `text` itself if it has no translation. */
const char *translate(const language *language, const char *text);

typedef struct placeholder {
    const char *name;
    const char *text; /* NULL for a number */
    int64_t number;
} placeholder;

/* Adds the translation of `text` with its placeholders filled in. The first number that `text`
 * names chooses among plural forms. {HP}, {SP} and {Stamina} need no value. */
void add_sentence(buffer *out, const language *language, const char *text,
                  const placeholder *values, size_t count);

/* Adds the value of the placeholder with this name; false if there is none. */
typedef bool placeholder_filler(const void *context, span name, buffer *out);

/* As add_sentence, for values that are only worked out when they are asked for. `number` chooses
 * among plural forms. */
void add_filled_sentence(buffer *out, const language *language, const char *text, int64_t number,
                         placeholder_filler *fill, const void *context);

static inline bool is_placeholder(span name, const char *known)
{
    return name.length == strlen(known) && memcmp(name.data, known, name.length) == 0;
}

#endif
