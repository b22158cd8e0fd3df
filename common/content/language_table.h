/* A language as locales.c builds it and language.c reads it. */
#ifndef ONCEMORE_CONTENT_LANGUAGE_TABLE_H
#define ONCEMORE_CONTENT_LANGUAGE_TABLE_H

#include <uthash.h>

#include "common/content/language.h"
#include "common/content/plurals.h"

typedef struct translation {
    const char *text;
    const char *forms[PLURAL_FORM_COUNT]; /* only PLURAL_OTHER is never NULL */
    uint32_t layer;
    UT_hash_handle hh;
} translation;

struct language {
    char tag[LANGUAGE_TAG_SIZE];
    plural_rule *plural_rule;
    translation *table;
    span json;
    language *next; /* in the order of the tags */
};

/* The language with exactly this tag, or NULL. */
language *find_language(language *first, const char *tag);

/* Cuts pt-BR to pt. False if there is nothing to cut. */
bool shorten_tag(char *tag);

/* The name in the first "{name}" of `text`; without data if there is none. */
span next_placeholder(const char *text);

/* "SP" for the placeholder {SP}; NULL for one that is no term. */
const char *term_named(span name);

#endif
