/* The log: the latest lines of styled text. */
#ifndef ONCEMORE_TERMINAL_JOURNAL_H
#define ONCEMORE_TERMINAL_JOURNAL_H

#include "common/text/buffer.h"

enum { JOURNAL_MAX_LINES = 1000 };

typedef struct journal {
    char *lines[JOURNAL_MAX_LINES];
    size_t count; /* ever added */
    int topic;    /* of the last line */
} journal;

void journal_add(journal *journal, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Replaces the last line if it has the same topic, so that twenty rolls take one line. Topic 0
 * replaces nothing. */
void journal_update(journal *journal, int topic, const char *text);

/* The number of the oldest line that is still kept. */
size_t journal_first(const journal *journal);
const char *journal_line(const journal *journal, size_t number);

void journal_free(journal *journal);

#endif
