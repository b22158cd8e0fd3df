/* The texts that a player of a pack may read, each once: the program's, then the catalog's. */
#ifndef ONCEMORE_CONTENT_TEXTS_H
#define ONCEMORE_CONTENT_TEXTS_H

#include <uthash.h>

#include "common/content/arena.h"
#include "common/content/pack.h"

/* `hh.next` leads through them in order. */
typedef struct listed_text {
    const char *text;
    UT_hash_handle hh;
} listed_text;

typedef struct text_set {
    listed_text *first;
    arena arena;
} text_set;

text_set pack_texts(const pack *pack);

/* `text` must last as long as the set. */
void text_set_add(text_set *set, const char *text);
bool text_set_has(const text_set *set, const char *text);
void text_set_free(text_set *set);

#endif
