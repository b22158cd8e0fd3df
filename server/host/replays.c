/* /replays/ID.json: the log and its pack come from the store, and become JSON off the loop. One is
 * served at a time, which bounds the memory that requests for long ones can take. */
#include <stdio.h>
#include <stdlib.h>
#include <utlist.h>

#include "common/content/load.h"
#include "common/text/alloc.h"
#include "protocol/replay/log.h"
#include "server/host/parts.h"
#include "server/log/log.h"

enum { MAX_WAITING = 256, FOUND = 200, NOT_FOUND = 404, UNAVAILABLE = 503 };

typedef struct replay_fetch {
    host *host;
    struct replay_request *request;
    store_job log, pack;
    uv_work_t work;
    bool rendered;
    buffer json;
    struct replay_fetch *prev, *next;
} replay_fetch;

static void forget(replay_fetch *fetch)
{
    DL_DELETE(fetch->host->replay_fetches, fetch);
    fetch->host->replay_fetch_count--;
    buffer_free(&fetch->log.found);
    buffer_free(&fetch->pack.found);
    buffer_free(&fetch->json);
    free(fetch);
}

static void answer(replay_fetch *fetch, int status)
{
    host *host = fetch->host;
    net_answer_replay(fetch->request, status,
                      status == FOUND ? buffer_span(&fetch->json) : (span){0});
    forget(fetch);
    replay_fetch *next = host->replay_fetches;
    if (next && host->stopping)
        answer(next, UNAVAILABLE);
    else if (next)
        store_submit(host->store, &next->log);
}

static void render(uv_work_t *work)
{
    replay_fetch *fetch = work->data;
    pack *pack = pack_load_bundle(fetch->pack.found.data, fetch->pack.found.length, NULL, NULL);
    if (!pack)
        return;
    fetch->rendered = replay_log_to_json(buffer_span(&fetch->log.found), pack, fetch->log.replay_id,
                                         &fetch->json);
    pack_free(pack);
}

static void send_rendered(uv_work_t *work, int status)
{
    (void)status;
    replay_fetch *fetch = work->data;
    if (!fetch->rendered)
        LOG(LOG_ERROR, "replay_unreadable", "replay", fetch->log.replay_id);
    answer(fetch, fetch->rendered ? FOUND : UNAVAILABLE);
}

static void take_pack(store_job *job)
{
    replay_fetch *fetch = job->owner;
    if (job->status == STORE_OK)
        uv_queue_work(&fetch->host->loop, &fetch->work, render, send_rendered);
    else
        answer(fetch, UNAVAILABLE);
}

static void take_log(store_job *job)
{
    replay_fetch *fetch = job->owner;
    if (job->status == STORE_OK && !fetch->host->stopping &&
        replay_log_pack_hash(buffer_span(&job->found), fetch->pack.packs[0].hash))
        store_submit(fetch->host->store, &fetch->pack);
    else
        answer(fetch, job->status == STORE_NOT_FOUND ? NOT_FOUND : UNAVAILABLE);
}

void fetch_replay(void *context, const char *id, struct replay_request *request)
{
    host *host = context;
    bool is_an_id = strlen(id) == STORE_REPLAY_ID_SIZE - 1;
    if (!is_an_id || host->stopping || host->replay_fetch_count == MAX_WAITING) {
        net_answer_replay(request, is_an_id ? UNAVAILABLE : NOT_FOUND, (span){0});
        return;
    }
    replay_fetch *fetch = alloc_zeroed(1, sizeof *fetch);
    fetch->host = host;
    fetch->request = request;
    fetch->work.data = fetch;
    fetch->log = (store_job){.kind = STORE_READ_REPLAY, .done = take_log, .owner = fetch};
    fetch->pack = (store_job){.kind = STORE_READ_PACK, .done = take_pack, .owner = fetch};
    snprintf(fetch->log.replay_id, sizeof fetch->log.replay_id, "%s", id);
    DL_APPEND(host->replay_fetches, fetch);
    if (++host->replay_fetch_count == 1)
        store_submit(host->store, &fetch->log);
}
