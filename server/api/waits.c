/* Waiting for a match to finish. A wait reads the store again when a room of this node has changed
 * it, when its time is up, and in a cluster in its turn, since the room may be elsewhere. */
#include <utlist.h>

#include "server/api/parts.h"

enum { MAX_WAITS = 1000, MAX_WAIT_SECONDS = 60, READS_PER_TICK = 16, REREAD_MS = 200 };

static void take_record(store_job *job);

static void read_again(call *call)
{
    call->is_reading = true;
    call->was_poked = false;
    call->read_at_ms = uv_now(call->api->options.loop);
    call->awaited->read(call, take_record);
}

static bool is_over(const call *call)
{
    return uv_now(call->api->options.loop) >= call->wait_ends_ms || call->api->stopping ||
           (call->exchange && !net_is_awaited(call->exchange));
}

static void take_record(store_job *job)
{
    call *call = job->owner;
    api *api = call->api;
    call->is_reading = false;
    DL_DELETE(api->waits, call);
    if (job->status == STORE_OK && !call->awaited->has_come(job) && !is_over(call)) {
        DL_APPEND(api->waits, call);
        if (call->was_poked)
            read_again(call);
        return;
    }
    api->wait_count--;
    call->awaited->answer(job);
}

void wait_for(call *call, const awaited *what, int64_t wait_ms)
{
    api *api = call->api;
    call->awaited = what;
    call->wait_ends_ms = uv_now(api->options.loop) + (uint64_t)wait_ms;
    DL_APPEND(api->waits, call);
    api->wait_count++;
    if (call->exchange)
        net_allow_wait(call->exchange, wait_ms);
    api_keep_ticking(api);
    read_again(call);
}

void wait_as_asked(call *call, const awaited *what)
{
    int64_t seconds;
    if (!call_number(call, "wait", MAX_WAIT_SECONDS, &seconds))
        return;
    if (seconds && call->api->wait_count >= MAX_WAITS)
        call_refuse_as_busy(call, MAX_WAITS, "waits");
    else
        wait_for(call, what, seconds * 1000);
}

void api_match_changed(api *api, const char *id)
{
    call *each;
    DL_FOREACH (api->waits, each) {
        bool awaits_any = !*each->subject;
        if (!awaits_any && strcmp(each->subject, id) != 0)
            continue;
        each->was_poked = true;
        if (!each->is_reading)
            read_again(each);
    }
}

void waits_tick(api *api)
{
    int turns = api->relay ? READS_PER_TICK : 0;
    uint64_t now_ms = uv_now(api->options.loop);
    call *each;
    DL_FOREACH (api->waits, each)
        if (!each->is_reading &&
            (is_over(each) || (now_ms - each->read_at_ms >= REREAD_MS && turns-- > 0)))
            read_again(each);
}
