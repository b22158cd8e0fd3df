#include "client/terminal/text/logbook.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"

enum { MAX_LINE_BYTES = 4096 };

void logbook_update(logbook *logbook, int topic, const char *text)
{
    if (!topic || topic != logbook->topic)
        logbook->count++;
    logbook->topic = topic;
    char **line = &logbook->lines[(logbook->count - 1) % LOGBOOK_MAX_LINES];
    free(*line);
    *line = alloc_copy(text, strnlen(text, MAX_LINE_BYTES));
}

void logbook_add(logbook *logbook, const char *format, ...)
{
    char text[MAX_LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    logbook_update(logbook, 0, text);
}

size_t logbook_first(const logbook *logbook)
{
    return logbook->count > LOGBOOK_MAX_LINES ? logbook->count - LOGBOOK_MAX_LINES : 0;
}

const char *logbook_line(const logbook *logbook, size_t number)
{
    return logbook->lines[number % LOGBOOK_MAX_LINES];
}

void logbook_free(logbook *logbook)
{
    for (size_t i = 0; i < LOGBOOK_MAX_LINES; i++)
        free(logbook->lines[i]);
}
