/* Files compiled into the program by oncemore_embed in cmake/Embed.cmake. */
#ifndef ONCEMORE_TEXT_EMBEDDED_H
#define ONCEMORE_TEXT_EMBEDDED_H

#include <stddef.h>

/* A table of these is sorted by path and ends with a NULL path. `data` has a NUL after it. */
typedef struct embedded_file {
    const char *path, *data;
    size_t length;
} embedded_file;

#endif
