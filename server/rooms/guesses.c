#include "server/rooms/guesses.h"

#include <stdio.h>
#include <uthash.h>

#include "common/text/alloc.h"

enum { WINDOW_MS = 60000, MAX_ADDRESSES = 65536 };

typedef struct guesser {
    char address[ADDRESS_SIZE];
    int64_t since_ms, count;
    UT_hash_handle hh;
} guesser;

static void forget_oldest(guess_table *table)
{
    guesser *oldest = table->by_address;
    HASH_DEL(table->by_address, oldest); // NOLINT(clang-analyzer-unix.Malloc): misreads uthash
    free(oldest);
}

static guesser *find(guess_table *table, const char *address, int64_t now_ms)
{
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): misreads uthash
    while (table->by_address && now_ms - table->by_address->since_ms >= WINDOW_MS)
        forget_oldest(table);
    guesser *found;
    HASH_FIND_STR(table->by_address, address, found);
    return found;
}

int64_t guesses_count(guess_table *table, const char *address, int64_t now_ms)
{
    const guesser *found = find(table, address, now_ms);
    return found ? found->count : 0;
}

void guesses_add(guess_table *table, const char *address, int64_t now_ms)
{
    guesser *found = find(table, address, now_ms);
    if (!found) {
        found = alloc_zeroed(1, sizeof *found);
        snprintf(found->address, sizeof found->address, "%s", address);
        found->since_ms = now_ms;
        HASH_ADD_STR(table->by_address, address, found);
    }
    found->count++;
    if (HASH_COUNT(table->by_address) > MAX_ADDRESSES)
        forget_oldest(table);
}

void guesses_free(guess_table *table)
{
    while (table->by_address)
        forget_oldest(table);
}
