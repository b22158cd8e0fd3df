/* Counts each address's wrong codes, tokens and passwords, a minute at a time. */
#ifndef ONCEMORE_ROOMS_GUESSES_H
#define ONCEMORE_ROOMS_GUESSES_H

#include <stdint.h>

enum { ADDRESS_SIZE = 48 };

typedef struct guess_table {
    struct guesser *by_address; /* oldest first */
} guess_table;

int64_t guesses_count(guess_table *table, const char *address, int64_t now_ms);
void guesses_add(guess_table *table, const char *address, int64_t now_ms);
void guesses_free(guess_table *table);

#endif
