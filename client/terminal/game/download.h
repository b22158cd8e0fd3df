/* One HTTP GET on a thread of its own, so that the game goes on meanwhile. */
#ifndef ONCEMORE_TERMINAL_DOWNLOAD_H
#define ONCEMORE_TERMINAL_DOWNLOAD_H

#include "client/link/link.h"

typedef struct download download;

download *download_begin(const link_address *server, const char *path);
bool download_is_over(const download *download);

/* Once it is over: the body, or no data and then why not. */
span download_body(const download *download);
const char *download_problem(const download *download);

/* Never waits: one that is still running frees itself. Takes NULL too. */
void download_free(download *download);

#endif
