#include "server/log/log.h"

#include <stdio.h>
#include <time.h>

#include "common/text/json_write.h"
#include "common/text/utf8.h"

static log_level lowest_level = LOG_INFO;
static bool writes_json;

void log_configure(log_level lowest, bool as_json)
{
    lowest_level = lowest;
    writes_json = as_json;
}

static void add_field(buffer *line, const char *key, const char *value)
{
    buffer clean = {0};
    utf8_add_printable(&clean, value, strlen(value));
    const char *text = buffer_text(&clean);
    if (writes_json) {
        json_string(line, key, text);
    } else {
        const char *quote = !*text || strpbrk(text, " \"\\=") ? "\"" : "";
        buffer_add_format(line, " %s=%s", key, quote);
        json_add_escaped(line, text, clean.length);
        buffer_add_text(line, quote);
    }
    buffer_free(&clean);
}

void log_write(log_level level, const char *event, const char *const *fields, size_t count)
{
    static const char *const level_names[] = {"debug", "info", "warning", "error"};
    if (level < lowest_level || level >= LOG_NOTHING)
        return;
    char stamp[32];
    struct tm calendar;
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &calendar));

    buffer line = {0};
    if (writes_json) {
        json_object(&line, NULL);
        json_string(&line, "time", stamp);
        json_string(&line, "level", level_names[level]);
        json_string(&line, "event", event);
    } else {
        buffer_add_format(&line, "%s %s %s", stamp, level_names[level], event);
    }
    for (size_t i = 0; i + 1 < count; i += 2)
        add_field(&line, fields[i], fields[i + 1]);
    if (writes_json)
        json_end_document(&line);
    buffer_add_char(&line, '\n');
    fwrite(line.data, 1, line.length, stderr);
    buffer_free(&line);
}
