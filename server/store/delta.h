/* Bytes told as their difference from an earlier version. A move changes little of a snapshot, and
 * what a save costs goes by the bytes that reach the disk. */
#ifndef ONCEMORE_STORE_DELTA_H
#define ONCEMORE_STORE_DELTA_H

#include "common/text/binary.h"

void delta_put(buffer *out, span before, span after);

/* Replaces the contents of `after`, which must not overlap `before`. */
void delta_get(binary_reader *in, span before, buffer *after);

#endif
