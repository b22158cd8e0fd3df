/* Calls between the nodes of a cluster. They go through the store, the one thing that every node is
 * sure to reach: the asker writes a `call` record, which all nodes poll for, and polls for `reply`
 * records in turn. Each node keeps a `node` record alive, so an asker knows how many to expect.
 * A reply may hold a token, so it is sealed for a key that only the asker's memory has. */
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <utlist.h>

#include "common/text/alloc.h"
#include "server/api/parts.h"
#include "server/net/spans.h"

enum {
    RELAY_FORMAT = 1,
    MAX_RELAYED = 64,
    POLL_MS = 200,
    FORWARD_MS = 8000,
    GATHER_MS = 3000,
    NODE_LIFE_MS = 4000,
};

typedef struct relay {
    char node[RELAY_KEY_SIZE];
    uint8_t public_key[crypto_box_PUBLICKEYBYTES], secret_key[crypto_box_SECRETKEYBYTES];
    store_job poll, life;
    bool is_polling, is_showing_life;
    uint64_t polled_ms;
    buffer seen;   /* the keys of the last poll, each of RELAY_KEY_SIZE - 1 bytes */
    call *resting; /* between two looks for their replies */
    int asking;
} relay;

static void make_key(char key[RELAY_KEY_SIZE])
{
    snprintf(key, RELAY_KEY_SIZE, "%016" PRIx64, (uint64_t)random_version());
}

relay *relay_open(void)
{
    relay *opened = alloc_zeroed(1, sizeof *opened);
    make_key(opened->node);
    crypto_box_keypair(opened->public_key, opened->secret_key);
    return opened;
}

void relay_free(relay *relay)
{
    buffer_free(&relay->poll.found);
    buffer_free(&relay->seen);
    free(relay);
}

static void free_job(store_job *job)
{
    free(job);
}

static void erase(api *api, const char *kind, const char *key)
{
    store_job *job = alloc_zeroed(1, sizeof *job);
    begin_record_job(job, STORE_WRITE_RECORD, kind, key);
    job->done = free_job;
    store_submit(api->options.store, job);
}

static void life_shown(store_job *job)
{
    ((relay *)job->owner)->is_showing_life = false;
}

void relay_show_life(api *api)
{
    relay *relay = api->relay;
    if (relay->is_showing_life)
        return;
    relay->is_showing_life = true;
    begin_record_job(&relay->life, STORE_WRITE_RECORD, "node", relay->node);
    relay->life.record.version = 1;
    relay->life.record.keep_ms = NODE_LIFE_MS;
    relay->life.record.bytes = span_of(api->options.advertised);
    relay->life.done = life_shown;
    relay->life.owner = relay;
    store_submit(api->options.store, &relay->life);
}

/* The asker's side. */

void relay_write_request(buffer *out, const api_request *request)
{
    binary_put_text(out, request->method);
    binary_put_text(out, request->address);
    binary_put_text(out, request->site);
    binary_put_span(out, request->path);
    binary_put_span(out, request->query);
    binary_put_span(out, request->body);
}

static bool add_unsealed(buffer *out, const relay *relay, span sealed)
{
    uint8_t *end = (uint8_t *)buffer_reserve(out, sealed.length);
    if (crypto_box_seal_open(end, (const uint8_t *)sealed.data, sealed.length, relay->public_key,
                             relay->secret_key) != 0)
        return false;
    out->length += sealed.length - crypto_box_SEALBYTES;
    return true;
}

static void end_asking(call *call, span replies)
{
    call->api->relay->asking--;
    if (call->is_posted)
        erase(call->api, "call", call->relay_key);
    binary_reader list = {.rest = replies};
    while (list.rest.length && !list.failed) {
        binary_get_span(&list);
        binary_reader reply = {.rest = binary_get_span(&list)};
        int status = (int)binary_get_int(&reply, 200, 599);
        if ((call->gathered && status != 200) ||
            !add_unsealed(&call->bytes, call->api->relay, reply.rest))
            continue;
        if (!call->gathered) {
            call_answer(call, status, buffer_span(&call->bytes));
            return;
        }
        call->awaited_nodes--;
    }
    call->is_partial = call->awaited_nodes > 0;
    if (call->gathered)
        call->gathered(call);
    else
        call_refuse(call, 503, "node_unreachable",
                    "The node that holds the room did not answer; repeat the call.");
}

static int count_entries(span found, const char *except_key)
{
    int count = 0;
    for (binary_reader list = {.rest = found}; list.rest.length && !list.failed;) {
        count += !span_is(binary_get_span(&list), except_key);
        binary_get_span(&list);
    }
    return count;
}

static void take_replies(store_job *job)
{
    call *call = job->owner;
    api *api = call->api;
    span replies = job->status == STORE_OK ? buffer_span(&job->found) : (span){0};
    if (count_entries(replies, "") >= call->awaited_nodes || api->stopping ||
        uv_now(api->options.loop) >= call->relay_ends_ms)
        end_asking(call, replies);
    else
        DL_APPEND(api->relay->resting, call);
}

static void look_for_replies(relay *relay)
{
    while (relay->resting) {
        call *call = relay->resting;
        DL_DELETE(relay->resting, call);
        begin_record_job(&call->job, STORE_LIST_RECORDS, "reply", "");
        call->job.record.status = call->relay_tag;
        call_submit(call, take_replies);
    }
}

static void take_posted(store_job *job)
{
    call *call = job->owner;
    call->is_posted = job->status == STORE_OK;
    if (call->is_posted && !call->api->stopping)
        DL_APPEND(call->api->relay->resting, call);
    else
        end_asking(call, (span){0});
}

/* With no `address`, it is for every node. */
static void post(call *call, const char *address, int64_t patience_ms)
{
    make_key(call->relay_key);
    call->relay_tag = (int)randombytes_uniform(INT32_MAX);
    call->relay_ends_ms = uv_now(call->api->options.loop) + (uint64_t)patience_ms;
    buffer request = call->request;
    call->request = (buffer){0};
    binary_put_int(&call->request, RELAY_FORMAT);
    binary_put_text(&call->request, call->api->relay->node);
    binary_put_text(&call->request, address);
    binary_put_int(&call->request, call->relay_tag);
    buffer_add(&call->request, call->api->relay->public_key, crypto_box_PUBLICKEYBYTES);
    buffer_add(&call->request, request.data, request.length);
    buffer_free(&request);
    begin_record_job(&call->job, STORE_WRITE_RECORD, "call", call->relay_key);
    call->job.record.version = 1;
    call->job.record.keep_ms = patience_ms;
    call->job.record.bytes = buffer_span(&call->request);
    call_submit(call, take_posted);
}

static bool begin_asking(call *call)
{
    call->awaited_nodes = 1;
    if (++call->api->relay->asking <= MAX_RELAYED)
        return true;
    end_asking(call, (span){0});
    return false;
}

void relay_forward(call *call, const char *address)
{
    if (!begin_asking(call))
        return;
    if (strcmp(address, call->api->options.advertised) == 0)
        end_asking(call, (span){0}); /* the lease of this node's predecessor has yet to run out */
    else
        post(call, address, FORWARD_MS);
}

static void take_nodes(store_job *job)
{
    call *call = job->owner;
    if (job->status == STORE_OK)
        call->awaited_nodes = count_entries(buffer_span(&job->found), call->api->relay->node);
    if (job->status == STORE_OK && call->awaited_nodes)
        post(call, "", GATHER_MS);
    else
        end_asking(call, (span){0});
}

void relay_gather(call *call, void (*gathered)(struct call *call))
{
    call->gathered = gathered;
    if (!call->exchange) {
        relay_reply(call, 200, buffer_span(&call->bytes));
    } else if (!call->api->relay) {
        gathered(call);
    } else if (begin_asking(call)) {
        begin_record_job(&call->job, STORE_LIST_RECORDS, "node", "");
        call_submit(call, take_nodes);
    }
}

/* The side of those who are asked. */

static void replied(store_job *job)
{
    call_free(job->owner);
}

void relay_reply(call *call, int status, span bytes)
{
    call->request.length = 0;
    binary_put_int(&call->request, status);
    size_t length = bytes.length + crypto_box_SEALBYTES;
    if (crypto_box_seal((uint8_t *)buffer_reserve(&call->request, length),
                        (const uint8_t *)(bytes.length ? bytes.data : ""), bytes.length,
                        call->asker_key) == 0)
        call->request.length += length;
    char key[RELAY_KEY_SIZE];
    make_key(key);
    begin_record_job(&call->job, STORE_WRITE_RECORD, "reply", key);
    call->job.record.version = 1;
    call->job.record.status = call->relay_tag;
    call->job.record.keep_ms = FORWARD_MS;
    call->job.record.bytes = buffer_span(&call->request);
    call_submit(call, replied);
}

static void serve_if_asked(api *api, span record)
{
    binary_reader in = {.rest = record};
    char asker[RELAY_KEY_SIZE], asked[STORE_ADDRESS_SIZE], method[16], address[64], site[1024];
    binary_get_int(&in, RELAY_FORMAT, RELAY_FORMAT);
    binary_get_text(&in, asker, sizeof asker);
    binary_get_text(&in, asked, sizeof asked);
    int tag = (int)binary_get_int(&in, 0, INT32_MAX);
    uint8_t asker_key[crypto_box_PUBLICKEYBYTES];
    binary_get_bytes(&in, asker_key, sizeof asker_key);
    binary_get_text(&in, method, sizeof method);
    binary_get_text(&in, address, sizeof address);
    binary_get_text(&in, site, sizeof site);
    api_request request = {.method = method, .address = address, .site = site};
    request.path = binary_get_span(&in);
    request.query = binary_get_span(&in);
    request.body = binary_get_span(&in);
    if (in.failed || strcmp(asker, api->relay->node) == 0 ||
        (*asked && strcmp(asked, api->options.advertised) != 0))
        return;
    call *call = call_new(api, NULL);
    call->relay_tag = tag;
    memcpy(call->asker_key, asker_key, sizeof asker_key);
    api_route_call(call, &request);
}

static void take_calls(store_job *job)
{
    api *api = job->owner;
    relay *relay = api->relay;
    relay->is_polling = false;
    if (job->status != STORE_OK || api->stopping)
        return;
    buffer listed = {0};
    for (binary_reader list = {.rest = buffer_span(&job->found)};
         list.rest.length && !list.failed;) {
        span key = binary_get_span(&list), record = binary_get_span(&list);
        buffer_add(&listed, key.data, key.length);
        if (!relay->seen.length ||
            !memmem(relay->seen.data, relay->seen.length, key.data, key.length))
            serve_if_asked(api, record);
    }
    buffer_free(&relay->seen);
    relay->seen = listed;
}

void relay_tick(api *api)
{
    relay *relay = api->relay;
    look_for_replies(relay);
    uint64_t now_ms = uv_now(api->options.loop);
    if (relay->is_polling || now_ms - relay->polled_ms < POLL_MS)
        return;
    relay->is_polling = true;
    relay->polled_ms = now_ms;
    begin_record_job(&relay->poll, STORE_LIST_RECORDS, "call", "");
    relay->poll.done = take_calls;
    relay->poll.owner = api;
    store_submit(api->options.store, &relay->poll);
}

void relay_stop(api *api)
{
    look_for_replies(api->relay);
    erase(api, "node", api->relay->node);
}
