/* Players' names as a reader tells them apart. A name itself is kept as it was typed, since emoji
 * and Persian need their joiners. */
#ifndef ONCEMORE_PROTOCOL_PLAYER_NAME_H
#define ONCEMORE_PROTOCOL_PLAYER_NAME_H

#include <stdbool.h>

#include "common/text/buffer.h"

bool player_name_is_visible(const char *name);

/* Adds what a reader sees of the name. False if that is nothing, or marks with nothing under them.
 */
bool player_name_fold(buffer *out, const char *name);

/* Equal for names that differ only in case, spaces, `_`, `-`, invisible characters or normal form.
 */
uint64_t player_name_look(const char *name);

#endif
