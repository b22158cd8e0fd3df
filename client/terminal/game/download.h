/* Saves a replay in the current folder, on a thread of its own, so that the game goes on. */
#ifndef ONCEMORE_TERMINAL_DOWNLOAD_H
#define ONCEMORE_TERMINAL_DOWNLOAD_H

#include "client/link/link.h"

enum { DOWNLOAD_MAX_ID_BYTES = 64 };

typedef struct download download;

/* NULL if no thread can be started. */
download *download_begin(const link_address *server, const char *id);
bool download_is_over(const download *download);

/* Waits until it is over and frees it. `report` gets what to tell the player. */
void download_end(download *download, buffer *report);

#endif
