/* Notices when a pack's files are saved. It polls, off the loop: the kernel's notifications cover
 * no subfolders, and do not cross into a container or a virtual machine's shared folder. */
#ifndef ONCEMORE_HOST_WATCH_H
#define ONCEMORE_HOST_WATCH_H

#include <uv.h>

typedef struct watcher watcher;

/* Calls `changed` once the files have changed and then stood still for a moment, so that saving
 * several makes one call. `folders` must outlive it. */
watcher *watcher_start(uv_loop_t *loop, const char *const *folders, size_t count,
                       void (*changed)(void *context), void *context);

/* It makes no more calls, and frees itself. Takes NULL too. */
void watcher_stop(watcher *watcher);

#endif
