/* Oncemore's folder under the user's XDG state folder. */
#ifndef ONCEMORE_COMMANDS_STATE_FOLDER_H
#define ONCEMORE_COMMANDS_STATE_FOLDER_H

#include <stdbool.h>

#include "common/text/buffer.h"

/* Makes the folder, private, if need be, and appends its path. False, with errno set, if it cannot.
 */
bool add_state_folder(buffer *path);

#endif
