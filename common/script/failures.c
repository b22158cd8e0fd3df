/* The lines at which a pack's scripts have failed: at most one entry for each line that they have.
 */
#include "common/script/attachment.h"

typedef struct failed_line {
    hook_kind hook;
    script_error error;
    uint64_t count;
} failed_line;

static void tell(const pack *pack, const failed_line *line, script_listener *listener,
                 void *context)
{
    script_failure failure = {pack->scripts[line->error.place.script].file,
                              line->error.place.line,
                              hook_names[line->hook],
                              line->error.message,
                              line->error.stack,
                              line->count};
    if (listener)
        listener(context, pack, &failure);
}

static int compare_places(const failed_line *left, const failed_line *right)
{
    if (left->error.place.script != right->error.place.script)
        return left->error.place.script < right->error.place.script ? -1 : 1;
    return left->error.place.line - right->error.place.line;
}

void failures_add(const battle *battle, const hook_call *call, const script_error *error)
{
    const pack *pack = battle->pack;
    observer_tell(pack, &(script_message){true, pack->scripts[error->place.script].file,
                                          error->place.line, hook_names[call->kind], error->message,
                                          error->stack, battle});
    attachment *attached = attachment_of(pack);
    failed_line failed = {call->kind, *error, 1};
    pthread_mutex_lock(&attached->lock);
    failed_line *lines = (failed_line *)buffer_reserve(&attached->failures, sizeof failed);
    size_t count = attached->failures.length / sizeof failed, at = count;
    for (lines -= count; at && compare_places(&lines[at - 1], &failed) >= 0;)
        at--;
    if (at == count || compare_places(&lines[at], &failed) != 0) {
        memmove(&lines[at + 1], &lines[at], (count - at) * sizeof failed);
        lines[at] = failed;
        attached->failures.length += sizeof failed;
        tell(pack, &failed, attached->listener, attached->listener_context);
    } else {
        /* Of a line's messages the least is kept, as which comes first is up to the threads. */
        int order = strcmp(error->message, lines[at].error.message);
        order = order ? order : strcmp(error->stack, lines[at].error.stack);
        failed.count = ++lines[at].count;
        if (order < 0 || (order == 0 && failed.hook < lines[at].hook))
            lines[at] = failed;
    }
    pthread_mutex_unlock(&attached->lock);
}

void script_listen(const pack *pack, script_listener *listener, void *context)
{
    attachment *attached = attachment_of(pack);
    if (!attached)
        return;
    pthread_mutex_lock(&attached->lock);
    attached->listener = listener;
    attached->listener_context = context;
    pthread_mutex_unlock(&attached->lock);
}

size_t script_list_failures(const pack *pack, script_listener *listener, void *context)
{
    attachment *attached = attachment_of(pack);
    if (!attached)
        return 0;
    pthread_mutex_lock(&attached->lock);
    size_t count = attached->failures.length / sizeof(failed_line);
    for (size_t at = 0; at < count; at++)
        tell(pack, (const failed_line *)attached->failures.data + at, listener, context);
    pthread_mutex_unlock(&attached->lock);
    return count;
}
