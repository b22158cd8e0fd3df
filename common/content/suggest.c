#include "common/content/suggest.h"

#include <stdio.h>

#include "common/text/utf8.h"

enum { FAR = 4, LONGEST = PACK_MAX_NAME_BYTES + FAR, SHORTEST_PREFIX = 3, STEPS_TO_FOLD = 4 };

static size_t smaller(size_t left, size_t right)
{
    return left < right ? left : right;
}

/* Insertions, deletions, changes and swaps of neighbours; FAR if there are more than `most`. */
static size_t edit_distance(span left, span right, size_t most, int64_t *budget)
{
    if (left.length > right.length + most || right.length > left.length + most)
        return FAR;
    uint8_t rows[3][LONGEST + 1] = {0};
    for (size_t j = 0; j <= right.length; j++)
        rows[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= left.length; i++) {
        uint8_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        size_t lowest = row[0] = (uint8_t)i;
        for (size_t j = 1; j <= right.length; j++) {
            size_t cost = smaller(smaller(above[j], row[j - 1]) + 1,
                                  above[j - 1] + (size_t)(left.data[i - 1] != right.data[j - 1]));
            if (i > 1 && j > 1 && left.data[i - 1] == right.data[j - 2] &&
                left.data[i - 2] == right.data[j - 1])
                cost = smaller(cost, two_above[j - 2] + 1U);
            row[j] = (uint8_t)cost;
            lowest = smaller(lowest, cost);
        }
        *budget -= (int64_t)right.length;
        if (lowest > most)
            return FAR;
    }
    size_t distance = rows[left.length % 3][right.length];
    return distance > most ? FAR : distance;
}

/* "STR" for STRENGTH, "hp" for maxHp or "crit" for baseCrit. */
static bool is_part_of(span part, span whole)
{
    if (part.length < 2 || part.length >= whole.length)
        return false;
    return memcmp(part.data, whole.data + whole.length - part.length, part.length) == 0 ||
           (part.length >= SHORTEST_PREFIX && memcmp(part.data, whole.data, part.length) == 0);
}

suggestion suggestion_begin(const char *typed, int64_t *budget)
{
    suggestion search = {.budget = budget, .best_distance = FAR + 1};
    name_fold(&search.typed, excerpt_of(typed).text);
    return search;
}

bool suggestion_offer(suggestion *search, const char *known)
{
    if (*search->budget <= 0)
        return false;
    *search->budget -= STEPS_TO_FOLD * (int64_t)(strlen(known) + 1);
    search->candidate.length = 0;
    name_fold(&search->candidate, known);
    span typed = buffer_span(&search->typed), candidate = buffer_span(&search->candidate);
    if (candidate.length > PACK_MAX_NAME_BYTES)
        return true;
    size_t most = typed.length <= 5 ? 1 : typed.length <= 12 ? 2 : 3;
    size_t distance = edit_distance(typed, candidate, most, search->budget);
    if (distance < search->best_distance && (distance < FAR || is_part_of(typed, candidate))) {
        search->best = known;
        search->best_distance = distance;
    }
    return true;
}

hint suggestion_end(suggestion *search)
{
    hint result = {""};
    if (search->best)
        snprintf(result.text, sizeof result.text, "; did you mean \"%.*s\"?", PACK_MAX_NAME_BYTES,
                 search->best);
    buffer_free(&search->typed);
    buffer_free(&search->candidate);
    return result;
}
