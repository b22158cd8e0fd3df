/* A pack's formulas: compiled once, then evaluated without allocating. This layer knows the syntax
 * and the arithmetic. What the names mean is up to its callers. */
#ifndef ONCEMORE_FORMULA_FORMULA_H
#define ONCEMORE_FORMULA_FORMULA_H

#include <stdbool.h>

#include "common/text/buffer.h"

enum { FORMULA_MAX_BYTES = 2000, FORMULA_MAX_NESTING = 32 };

/* One block without pointers, so formula_size bytes of it may be copied anywhere. */
typedef struct formula formula;

size_t formula_size(const formula *formula);
const char *formula_text(const formula *formula);

/* `owner.member`, `owner.member("argument")` or a bare `member`. What is left out has no data. */
typedef struct formula_name {
    span owner, member, argument;
} formula_name;

typedef struct formula_vocabulary {
    /* Gives the number by which formula_world.read will know the name, or else says what is wrong.
     */
    bool (*find)(void *context, const formula_name *name, uint32_t *variable, buffer *problem);
    void *context;
    bool may_roll;
} formula_vocabulary;

/* The functions, for suggestions. Ends with NULL. */
extern const char *const formula_functions[];

/* Replaces `compiled` with a formula, or is false and adds a sentence to `problem`. */
bool formula_compile(const char *text, const formula_vocabulary *vocabulary, buffer *compiled,
                     buffer *problem);

typedef struct formula_world {
    /* `spelling` is the name as the formula has it. */
    double (*read)(struct formula_world *world, uint32_t variable, span spelling);
    double (*roll)(struct formula_world *world, int64_t low, int64_t high, span spelling);
} formula_world;

/* Never NaN, and within ±FORMULA_MAX_VALUE. */
#define FORMULA_MAX_VALUE 1e15
double formula_evaluate(const formula *formula, formula_world *world);

#endif
