/* What script_attach hangs on a pack. */
#ifndef ONCEMORE_SCRIPT_ATTACHMENT_H
#define ONCEMORE_SCRIPT_ATTACHMENT_H

#include <pthread.h>

#include "common/combat/script/hook.h"
#include "common/script/error.h"
#include "common/script/script.h"

typedef struct attachment {
    combat_hook hook;
    /* Script n is first_serial + n, which no other script of this process ever is. */
    uint64_t first_serial;

    pthread_mutex_t lock; /* over the failures, the listener and the observer */
    buffer failures;
    script_listener *listener;
    void *listener_context;
    script_observer *observer;
    void *observer_context;

    uint16_t hooks[]; /* for `hook.hooks` */
} attachment;

static inline attachment *attachment_of(const pack *pack)
{
    return (attachment *)pack->hook;
}

extern const char *const hook_names[HOOK_KIND_COUNT];

/* failures.c */

void failures_add(const battle *battle, const hook_call *call, const script_error *error);

/* output.c */

void observer_tell(const pack *pack, const script_message *message);

/* attach.c */

typedef struct script_review {
    const pack *pack;
    pack_report *report;
    void *context;
    bool is_sound;
} script_review;

__attribute__((format(printf, 4, 5))) void
review_complain(script_review *review, bool is_error, script_place place, const char *format, ...);

/* call.c */

bool call_hook(combat_hook *hook, play *play, hook_call *call);

#endif
