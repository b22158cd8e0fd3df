/* The list of rooms that someone is in, and the search for a name, which also reads the stored
 * rooms. The loop only copies who is where; searching, sorting and writing happen on another
 * thread. A node's share is a run of rows, each a code and its JSON. */
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "common/text/json_write.h"
#include "protocol/player_name.h"
#include "server/api/parts.h"

enum { MAX_LISTINGS = 16, MAX_PAGE = 1000, MAX_SEARCH_MS = 10000 };

typedef struct row {
    char code[STORE_CODE_SIZE];
    span rest;
} row;

/* Of two rows of one room, the one that came first goes first. */
static int compare_rows(const void *left, const void *right)
{
    const row *one = left, *other = right;
    int order = strcmp(one->code, other->code);
    return order ? order
                 : (one->rest.data > other->rest.data) - (one->rest.data < other->rest.data);
}

/* Gives a buffer of `row`, sorted, with only the first row of each room. */
static buffer read_rows(span bytes)
{
    buffer rows = {0};
    for (binary_reader in = {.rest = bytes}; in.rest.length && !in.failed;) {
        row next;
        binary_get_text(&in, next.code, sizeof next.code);
        next.rest = binary_get_span(&in);
        buffer_add(&rows, &next, sizeof next);
    }
    row *all = (row *)(void *)rows.data;
    size_t count = rows.length / sizeof(row), kept = 0;
    if (count)
        qsort(all, count, sizeof(row), compare_rows);
    for (size_t i = 0; i < count; i++)
        if (!kept || strcmp(all[i].code, all[kept - 1].code) != 0)
            all[kept++] = all[i];
    rows.length = kept * sizeof(row);
    return rows;
}

static bool has_member_named(span entry, buffer *folded)
{
    binary_reader in = {.rest = entry};
    roster_take_phase(&in);
    bool found = !folded->length;
    for (roster_member member; !found && roster_take_member(&in, &member);) {
        buffer name = {0};
        player_name_fold(&name, member.name);
        found = strstr(buffer_text(&name), buffer_text(folded)) != NULL;
        buffer_free(&name);
    }
    return found;
}

/* Adds the rooms of a roster that could be on the call's page, and one more, to its `bytes`. */
static void add_matching_rows(call *call, span roster)
{
    char name[CALL_TEXT_SIZE], after[CALL_TEXT_SIZE];
    call_option(call, "name", name);
    call_option(call, "after", after);
    buffer rows = read_rows(roster), folded = {0}, json = {0};
    player_name_fold(&folded, name);
    const row *all = (const row *)(void *)rows.data;
    for (size_t i = 0; i < rows.length / sizeof(row) && call->rows_wanted; i++) {
        if (strcasecmp(all[i].code, after) <= 0 || !has_member_named(all[i].rest, &folded))
            continue;
        json.length = 0;
        json_object(&json, NULL);
        roster_write_json(&json, all[i].code, all[i].rest);
        json_end_document(&json);
        binary_put_text(&call->bytes, all[i].code);
        binary_put_span(&call->bytes, buffer_span(&json));
        call->rows_wanted--;
    }
    buffer_free(&rows);
    buffer_free(&folded);
    buffer_free(&json);
}

static int64_t rows_through_page(const call *call)
{
    return (call->page + 1) * ROOMS_PER_PAGE + 1;
}

static void select_occupied(uv_work_t *work)
{
    call *call = work->data;
    buffer roster = call->bytes;
    call->bytes = (buffer){0};
    add_matching_rows(call, buffer_span(&roster));
    buffer_free(&roster);
}

static void select_stored(uv_work_t *work)
{
    call *call = work->data;
    buffer roster = {0}, entry = {0};
    for (binary_reader in = {.rest = buffer_span(&call->job.found)};
         in.rest.length && !in.failed;) {
        span code = binary_get_span(&in);
        entry.length = 0;
        if (!roster_of_snapshot(binary_get_span(&in), &entry))
            continue;
        binary_put_span(&roster, code);
        binary_put_span(&roster, buffer_span(&entry));
    }
    add_matching_rows(call, buffer_span(&roster));
    buffer_free(&roster);
    buffer_free(&entry);
}

static void answer_with_page(call *call)
{
    buffer rows = read_rows(buffer_span(&call->bytes)), out = {0};
    const row *all = (const row *)(void *)rows.data;
    size_t count = rows.length / sizeof(row), first = (size_t)call->page * ROOMS_PER_PAGE;
    json_object(&out, NULL);
    json_list(&out, "rooms");
    for (size_t i = first; i < count && i < first + ROOMS_PER_PAGE; i++)
        json_raw(&out, NULL, all[i].rest.data, all[i].rest.length);
    json_end_list(&out);
    json_bool(&out, "more", count > first + ROOMS_PER_PAGE);
    json_bool(&out, "partial", call->is_partial);
    buffer_free(&rows);
    call_answer_object(call, 200, &out);
}

static void take_stored_rooms(store_job *job);

static void take_stored_rows(uv_work_t *work, int status)
{
    (void)status;
    call *call = work->data;
    bool goes_on = call->job.has_more && call->rows_wanted;
    if (goes_on && !call->api->stopping && uv_now(call->api->options.loop) < call->wait_ends_ms) {
        call_submit(call, take_stored_rooms);
        return;
    }
    call->is_partial |= goes_on;
    call->api->listing_count--;
    answer_with_page(call);
}

static void take_stored_rooms(store_job *job)
{
    call *call = job->owner;
    call->is_partial |= job->status != STORE_OK;
    uv_queue_work(call->api->options.loop, &call->work, select_stored, take_stored_rows);
}

/* The stored rooms' rows come after those of the nodes, which know who is connected. */
static void search_store_if_asked(call *call)
{
    char name[CALL_TEXT_SIZE], after[CALL_TEXT_SIZE];
    call_option(call, "name", name);
    call_option(call, "after", after);
    if (!*name || call->api->stopping) {
        answer_with_page(call);
        return;
    }
    begin_record_job(&call->job, STORE_LIST_ROOMS, "", "");
    for (size_t i = 0; i + 1 < sizeof call->job.code && isalnum((unsigned char)after[i]); i++)
        call->job.code[i] = (char)toupper((unsigned char)after[i]);
    call->api->listing_count++;
    call->rows_wanted = rows_through_page(call);
    call->wait_ends_ms = uv_now(call->api->options.loop) + MAX_SEARCH_MS;
    net_allow_wait(call->exchange, MAX_SEARCH_MS);
    call_submit(call, take_stored_rooms);
}

static void take_rows(uv_work_t *work, int status)
{
    (void)status;
    call *call = work->data;
    call->api->listing_count--;
    if (!call->api->stopping)
        relay_gather(call, search_store_if_asked);
    else if (call->exchange)
        call_refuse_for_store(call);
    else
        call_free(call); /* the store may have closed */
}

void list_occupied_rooms(call *call)
{
    api *api = call->api;
    if (!call_number(call, "page", MAX_PAGE, &call->page))
        return;
    if (api->listing_count >= MAX_LISTINGS) {
        call_refuse_as_busy(call, MAX_LISTINGS, "listings");
        return;
    }
    api->listing_count++;
    call->rows_wanted = rows_through_page(call);
    roster_copy(api->options.rooms, &call->bytes);
    uv_queue_work(api->options.loop, &call->work, select_occupied, take_rows);
}
