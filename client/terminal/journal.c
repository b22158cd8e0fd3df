#include "client/terminal/journal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"

enum { MAX_LINE_BYTES = 4096 };

void journal_update(journal *journal, int topic, const char *text)
{
    if (!topic || topic != journal->topic)
        journal->count++;
    journal->topic = topic;
    char **line = &journal->lines[(journal->count - 1) % JOURNAL_MAX_LINES];
    free(*line);
    *line = alloc_copy(text, strnlen(text, MAX_LINE_BYTES));
}

void journal_add(journal *journal, const char *format, ...)
{
    char text[MAX_LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    journal_update(journal, 0, text);
}

size_t journal_first(const journal *journal)
{
    return journal->count > JOURNAL_MAX_LINES ? journal->count - JOURNAL_MAX_LINES : 0;
}

const char *journal_line(const journal *journal, size_t number)
{
    return journal->lines[number % JOURNAL_MAX_LINES];
}

void journal_free(journal *journal)
{
    for (size_t i = 0; i < JOURNAL_MAX_LINES; i++)
        free(journal->lines[i]);
}
