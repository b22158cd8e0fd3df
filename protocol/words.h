/* How the protocol spells the core's values. */
#ifndef ONCEMORE_PROTOCOL_WORDS_H
#define ONCEMORE_PROTOCOL_WORDS_H

#include "common/combat/combat.h"
#include "common/combat/dice.h"

extern const char *const input_words[INPUT_KIND_COUNT];
extern const char *const event_words[EVENT_KIND_COUNT];
extern const char *const ai_words[AI_BEGINNER + 1];
extern const char *const waste_words[WASTE_KIND_COUNT];
extern const char *const outcome_words[OUTCOME_DRAW + 1];
extern const char *const out_words[OUT_FLED + 1];
extern const char *const change_words[STATUS_CURED + 1];
extern const char *const advice_words[ADVICE_EVALUATE + 1];

/* The place of `word` in a list, compared as names are; else -1. */
int word_index(const char *const *words, int count, const char *word);

#endif
