/* What script_attach hangs on a pack. */
#ifndef ONCEMORE_SCRIPT_ATTACHMENT_H
#define ONCEMORE_SCRIPT_ATTACHMENT_H

#include <pthread.h>

#include "common/combat/script/hook.h"
#include "common/script/sandbox.h"
#include "common/script/script.h"

typedef struct attachment {
    combat_hook hook;
    /* Script n is first_serial + n, which no other script of this process ever is. */
    uint64_t first_serial;

    pthread_mutex_t lock; /* over the failures and the listener */
    buffer failures;
    script_listener *listener;
    void *listener_context;

    uint16_t hooks[]; /* for `hook.hooks` */
} attachment;

static inline attachment *attachment_of(const pack *pack)
{
    return (attachment *)pack->hook;
}

extern const char *const hook_names[HOOK_KIND_COUNT];

/* failures.c */

void failures_add(const pack *pack, const hook_call *call, const script_error *error);

/* call.c */

bool call_hook(combat_hook *hook, play *play, hook_call *call);

#endif
