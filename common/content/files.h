/* Reads a layer's files, and hands each to the reader of what it holds. */
#ifndef ONCEMORE_CONTENT_FILES_H
#define ONCEMORE_CONTENT_FILES_H

#include "common/content/loader.h"

/* What a file holds: a pack_kind, or one of these. */
enum { HOLDS_SETTINGS = -1, HOLDS_ART = -2, HOLDS_LOCALES = -3, HOLDS_NOTHING = -4 };

typedef struct listed_file {
    const char *path;
    const char *inner; /* the part of `path` under its top folder, with forward slashes */
    int holds;
    span embedded; /* without data for a file on disk */
} listed_file;

/* The name, at the top of a pack, of what holds this. */
const char *top_name_of(int holds);

/* Points diagnostics at this file. */
void enter_file(loader *loader, const char *path);
void report_system_error(loader *loader, const char *path, int code);
void skip_with_warning(loader *loader, const char *path, const char *reason);

/* Stops once it is past the limit. Gives 0, or the system's error. */
int read_up_to(const char *path, buffer *bytes, size_t limit);

/* Reads a buffer of listed_file in the order of their paths, and empties it. */
void read_listed_files(loader *loader, buffer *listed);

#endif
