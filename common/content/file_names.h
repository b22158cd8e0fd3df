/* Windows and macOS let a file's name differ from a reference to it in case, in Unicode normal form
 * and in its slashes. A pack made there must load the same here. */
#ifndef ONCEMORE_CONTENT_FILE_NAMES_H
#define ONCEMORE_CONTENT_FILE_NAMES_H

#include "common/content/arena.h"

/* In normal form C. Text that is not UTF-8 stays as it is. */
const char *composed_text(arena *arena, const char *text);

/* With single forward slashes, and without "./". */
char *plain_path(arena *arena, const char *path);

/* Equal for two spellings of one file. */
const char *path_key(arena *arena, const char *path);

#endif
