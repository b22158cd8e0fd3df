/* A private temporary folder, for a private server's store or pack. */
#ifndef ONCEMORE_LINK_SCRATCH_H
#define ONCEMORE_LINK_SCRATCH_H

#include "client/link/address.h"

/* Makes one in TMPDIR and gives its path; NULL, with `error` filled, if it cannot. */
char *scratch_create(char error[LINK_ERROR_BYTES]);

/* Removes it with all that it holds, and frees the path. Takes NULL. */
void scratch_remove(char *folder);

#endif
