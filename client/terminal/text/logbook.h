/* The log: the latest lines of styled text. */
#ifndef ONCEMORE_TERMINAL_LOGBOOK_H
#define ONCEMORE_TERMINAL_LOGBOOK_H

#include "common/text/buffer.h"

enum { LOGBOOK_MAX_LINES = 1000 };

typedef struct logbook {
    char *lines[LOGBOOK_MAX_LINES];
    size_t count; /* ever added */
    int topic;    /* of the last line */
} logbook;

void logbook_add(logbook *logbook, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Replaces the last line if it has the same topic, so that twenty rolls take one line. Topic 0
 * replaces nothing. */
void logbook_update(logbook *logbook, int topic, const char *text);

/* The number of the oldest line that is still kept. */
size_t logbook_first(const logbook *logbook);
const char *logbook_line(const logbook *logbook, size_t number);

void logbook_free(logbook *logbook);

#endif
