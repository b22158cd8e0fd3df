/* Removing from SQLite's tables what has expired or has no space. */
#ifndef ONCEMORE_STORE_SQLITE_SWEEP_H
#define ONCEMORE_STORE_SQLITE_SWEEP_H

#include "server/store/backend.h"
#include "server/store/sqlite_file.h"

typedef enum sweep_result { SWEEP_FAILED, SWEEP_MORE, SWEEP_DONE } sweep_result;

/* Removes one slice, and adds it to `swept`. */
sweep_result sqlite_sweep(sqlite_file *file, const journal *pending, const store_options *options,
                          sweep_counts *swept);

bool sqlite_is_past_cap(sqlite_file *file, const store_options *options);

/* Whether the store is past its cap, or has nearly all the space that the disk can give it. */
bool sqlite_is_short_of_space(sqlite_file *file, const store_options *options);

#endif
