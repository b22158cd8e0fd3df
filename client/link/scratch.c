#include "client/link/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/text/buffer.h"

enum { OPEN_FOLDERS = 8 };

char *scratch_create(char error[LINK_ERROR_BYTES])
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    buffer path = {0};
    buffer_add_format(&path, "%s/oncemore-XXXXXX", parent);
    buffer_text(&path);
    if (mkdtemp(path.data))
        return path.data;
    snprintf(error, LINK_ERROR_BYTES, "cannot make a folder in %s: %s", parent, strerror(errno));
    buffer_free(&path);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void scratch_remove(char *folder)
{
    if (folder)
        nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(folder);
}
