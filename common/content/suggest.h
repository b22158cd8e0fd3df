/* Did you mean: the known word that is closest to a mistyped one. */
#ifndef ONCEMORE_CONTENT_SUGGEST_H
#define ONCEMORE_CONTENT_SUGGEST_H

#include "common/content/diagnostics.h"

/* Steps of comparison for a whole load. Past it there are no more suggestions, which keeps many
 * mistakes among many names from taking quadratic time. */
enum { SUGGESTION_BUDGET = 30000000 };

typedef struct suggestion {
    int64_t *budget;
    buffer typed, candidate;
    const char *best;
    size_t best_distance;
} suggestion;

suggestion suggestion_begin(const char *typed, int64_t *budget);

/* False once the budget is spent. */
bool suggestion_offer(suggestion *search, const char *known);

/* `; did you mean "…"?`, or nothing. */
typedef struct hint {
    char text[PACK_MAX_NAME_BYTES + sizeof "; did you mean \"\"?"];
} hint;

hint suggestion_end(suggestion *search);

#endif
