/* Addresses whose game clients are turned away. The store has them, and each node a copy. */
#include <stdio.h>
#include <stdlib.h>
#include <uthash.h>

#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "server/api/parts.h"
#include "server/net/address.h"

enum {
    BAN_FORMAT = 1,
    MAX_BANS = 10000,
    BANS_PER_PAGE = 200,
    REASON_MAX_CHARACTERS = 200,
    MAX_HOURS = 100 * 365 * 24,
    HOUR_MS = 3600 * 1000,
    FOR_EVER = -1,
};

static const char record_kind[] = "ban";

typedef struct ban {
    client_address address;
    int64_t until_ms;
    UT_hash_handle hh;
} ban;

typedef struct ban_load {
    store_job job;
    ban *found;
    bool is_stale; /* a ban changed while it was under way */
} ban_load;

typedef struct ban_terms {
    int64_t since_ms, until_ms;
    char reason[4 * REASON_MAX_CHARACTERS + 1];
} ban_terms;

static ban *find(ban *table, const char *address)
{
    ban *found;
    HASH_FIND_STR(table, address, found);
    return found;
}

static bool is_in_force(int64_t until_ms)
{
    return until_ms == FOR_EVER || until_ms > wall_clock_ms();
}

bool api_is_banned(const api *api, const char *address)
{
    const ban *found = find(api->bans, address);
    return found && is_in_force(found->until_ms);
}

static void set(ban **table, const char *address, int64_t until_ms)
{
    ban *entry = find(*table, address);
    if (!entry) {
        entry = alloc_zeroed(1, sizeof *entry);
        snprintf(entry->address.text, sizeof entry->address.text, "%.31s", address);
        HASH_ADD_STR(*table, address.text, entry);
    }
    entry->until_ms = until_ms;
}

static void free_table(ban **table)
{
    ban *each = *table;
    HASH_CLEAR(hh, *table);
    for (ban *next; each; each = next) {
        next = each->hh.next;
        free(each);
    }
}

void bans_free(api *api)
{
    free_table(&api->bans);
}

static void write_terms(buffer *out, const ban_terms *terms)
{
    binary_put_int(out, BAN_FORMAT);
    binary_put_int(out, terms->since_ms);
    binary_put_int(out, terms->until_ms);
    binary_put_text(out, terms->reason);
}

/* Takes the next entry of a list of records. What a later release appended is ignored. */
static bool take_ban(binary_reader *list, client_address *address, ban_terms *terms)
{
    if (!list->rest.length)
        return false;
    binary_get_text(list, address->text, sizeof address->text);
    binary_reader in = {.rest = binary_get_span(list)};
    binary_get_int(&in, BAN_FORMAT, BAN_FORMAT);
    terms->since_ms = binary_get_int(&in, 0, INT64_MAX);
    terms->until_ms = binary_get_int(&in, FOR_EVER, INT64_MAX);
    binary_get_text(&in, terms->reason, sizeof terms->reason);
    return !list->failed;
}

static void load_page(api *api, int64_t after);

static void take_page(store_job *job)
{
    api *api = job->owner;
    ban_load *load = api->ban_load;
    binary_reader list = {.rest = job->status == STORE_OK ? buffer_span(&job->found) : (span){0}};
    client_address address;
    for (ban_terms terms; take_ban(&list, &address, &terms);)
        if (is_in_force(terms.until_ms))
            set(&load->found, address.text, terms.until_ms);
    if (job->status == STORE_OK && job->has_more) {
        load_page(api, job->bookmark);
        return;
    }
    if (job->status == STORE_OK && !load->is_stale) {
        free_table(&api->bans);
        api->bans = load->found;
        api->bans_loaded_ms = uv_now(api->options.loop);
        if (api->bans)
            net_dismiss_banned(api->options.net);
    } else {
        free_table(&load->found);
    }
    buffer_free(&job->found);
    free(load);
    api->ban_load = NULL;
    net_accept_clients(api->options.net);
}

static void load_page(api *api, int64_t after)
{
    store_job *job = &api->ban_load->job;
    begin_record_job(job, STORE_LIST_RECORDS, record_kind, "");
    job->bookmark = after;
    job->done = take_page;
    job->owner = api;
    store_submit(api->options.store, job);
}

void bans_load(api *api)
{
    if (api->ban_load)
        return;
    api->ban_load = alloc_zeroed(1, sizeof(ban_load));
    load_page(api, 0);
}

static void write_json(buffer *out, const char *address, const ban_terms *terms)
{
    json_string(out, "address", address);
    json_string(out, "reason", terms->reason);
    json_int(out, "since", terms->since_ms / 1000);
    json_int(out, "until", terms->until_ms == FOR_EVER ? FOR_EVER : terms->until_ms / 1000);
}

static void answer_with_page(store_job *job)
{
    call *call = job->owner;
    if (job->status != STORE_OK) {
        call_refuse_for_store(call);
        return;
    }
    buffer out = {0};
    json_object(&out, NULL);
    json_list(&out, "bans");
    binary_reader list = {.rest = buffer_span(&job->found)};
    client_address address;
    ban_terms terms;
    while (take_ban(&list, &address, &terms)) {
        /* A ban ends by the calendar, and its record only by the time that a server has run. */
        if (!is_in_force(terms.until_ms))
            continue;
        json_object(&out, NULL);
        write_json(&out, address.text, &terms);
        json_end_object(&out);
    }
    call_answer_page(call, &out);
}

void list_bans(call *call)
{
    if (call_number(call, "page", MAX_RECORD_PAGE, &call->page))
        call_list_page(call, record_kind, 0, BANS_PER_PAGE, answer_with_page);
}

/* It becomes the form by which limits count it. */
static bool read_address(call *call)
{
    client_address address;
    if (!address_from_text(call->subject, &address)) {
        call_refuse(call, 400, "bad_request", "\"%s\" is not an IPv4 or IPv6 address.",
                    call->subject);
        return false;
    }
    memcpy(call->subject, address.text, sizeof address.text);
    return true;
}

static bool read_terms(const call *call, ban_terms *terms, char problem[BODY_PROBLEM_SIZE])
{
    static const char *const keys[] = {"hours", "reason", NULL};
    body_object body = body_open(call->body, keys, problem);
    const char *reason = body_text(&body, "reason", REASON_MAX_CHARACTERS);
    snprintf(terms->reason, sizeof terms->reason, "%s", reason ? reason : "");
    terms->since_ms = call->ban_since_ms;
    terms->until_ms = FOR_EVER;
    const cJSON *hours = body_member(&body, "hours");
    if (cJSON_IsNumber(hours) && hours->valuedouble > 0 && hours->valuedouble <= MAX_HOURS)
        terms->until_ms = terms->since_ms + (int64_t)(hours->valuedouble * HOUR_MS);
    else if (hours)
        body_reject(&body, "hours", "must be a number above 0 and up to %d.", MAX_HOURS);
    return !*problem;
}

static bool is_lifting(const call *call)
{
    return call->route->serve == delete_ban;
}

static void answer_change(call *call)
{
    if (is_lifting(call)) {
        call_answer(call, 204, (span){0});
        return;
    }
    ban_terms terms;
    char problem[BODY_PROBLEM_SIZE];
    read_terms(call, &terms, problem);
    call->detail_name = "reason";
    call->detail = terms.reason;
    buffer out = {0};
    json_object(&out, NULL);
    write_json(&out, call->subject, &terms);
    call_answer_object(call, 200, &out);
}

static void apply_everywhere(call *call)
{
    api *api = call->api;
    ban_terms terms;
    char problem[BODY_PROBLEM_SIZE];
    read_terms(call, &terms, problem);
    if (api->ban_load)
        api->ban_load->is_stale = true;
    if (!is_lifting(call)) {
        set(&api->bans, call->subject, terms.until_ms);
        net_dismiss_banned(api->options.net);
    } else if (find(api->bans, call->subject)) {
        ban *lifted = find(api->bans, call->subject);
        HASH_DEL(api->bans, lifted); // NOLINT(clang-analyzer-*): misreads uthash
        free(lifted);
    }
    call->bytes.length = 0;
    relay_gather(call, answer_change);
}

static void take_stored(store_job *job)
{
    if (job->status == STORE_OK)
        apply_everywhere(job->owner);
    else
        call_refuse_for_store(job->owner);
}

/* The node that was called stores the change, and the others only apply it. */
static void store_change(call *call)
{
    if (call->exchange)
        call_submit(call, take_stored);
    else
        apply_everywhere(call);
}

void put_ban(call *call)
{
    if (!read_address(call))
        return;
    call->ban_since_ms = wall_clock_ms();
    ban_terms terms;
    char problem[BODY_PROBLEM_SIZE];
    if (!read_terms(call, &terms, problem)) {
        call_refuse_body(call, problem);
        return;
    }
    if (HASH_COUNT(call->api->bans) >= MAX_BANS && !find(call->api->bans, call->subject)) {
        call_refuse(call, 409, "too_many_bans", "%d addresses are banned; lift some.", MAX_BANS);
        return;
    }
    write_terms(&call->bytes, &terms);
    begin_record_job(&call->job, STORE_WRITE_RECORD, record_kind, call->subject);
    store_record *record = &call->job.record;
    record->version = random_version();
    record->keep_ms = terms.until_ms == FOR_EVER ? 0 : terms.until_ms - terms.since_ms + 1;
    record->bytes = buffer_span(&call->bytes);
    store_change(call);
}

void delete_ban(call *call)
{
    if (!read_address(call) || !call_lacks_body(call))
        return;
    begin_record_job(&call->job, STORE_WRITE_RECORD, record_kind, call->subject);
    store_change(call);
}
