/* Files for a test, in a folder that goes when the test program ends. */
#ifndef ONCEMORE_TESTS_SCRATCH_H
#define ONCEMORE_TESTS_SCRATCH_H

#include "common/text/buffer.h"

/* A path in the folder, with the folders above it made. It lasts until the program ends. */
const char *scratch_path(const char *format, ...) __attribute__((format(printf, 1, 2)));

void write_file(const char *path, span contents);
buffer read_whole_file(const char *path);

/* Adds `text` with " for each ', so that JSON reads well in C. */
void add_with_quotes(buffer *out, const char *text);

/* A pack folder of this name whose pack.json and creatures are given, with ' for ". */
const char *scratch_pack(const char *name, const char *settings, const char *creatures);

/* Runs a shell command, with its stdout and stderr in `output`, and gives its exit status. */
int run_command(buffer *output, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
