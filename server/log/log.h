/* One line on stderr for each event, as text or JSON. Safe on any thread. */
#ifndef ONCEMORE_LOG_LOG_H
#define ONCEMORE_LOG_LOG_H

#include <stdbool.h>
#include <stddef.h>

typedef enum log_level { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR, LOG_NOTHING } log_level;

/* Call before any thread starts. */
void log_configure(log_level lowest, bool as_json);

/* `fields` is key, value, key, value…; values may hold anything, and stay on their line. */
void log_write(log_level level, const char *event, const char *const *fields, size_t count);

/* LOG(LOG_INFO, "room_created", "room", code, "address", address) */
#define LOG(level, event, ...)                                                                     \
    log_write(level, event, (const char *const[]){__VA_ARGS__},                                    \
              sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))

#endif
