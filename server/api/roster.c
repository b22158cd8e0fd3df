/* The list of rooms that someone is in. The loop only copies who is where; searching, sorting and
 * writing happen on another thread. A node's share is a run of rows, each a code and its JSON. */
#include <stdlib.h>
#include <strings.h>

#include "common/text/json_write.h"
#include "protocol/player_name.h"
#include "server/api/parts.h"

enum { MAX_LISTINGS = 16, MAX_PAGE = 1000 };

typedef struct row {
    char code[STORE_CODE_SIZE];
    span rest;
} row;

static int compare_codes(const void *left, const void *right)
{
    return strcmp(((const row *)left)->code, ((const row *)right)->code);
}

/* Gives a buffer of `row`, sorted. */
static buffer read_rows(span bytes)
{
    buffer rows = {0};
    for (binary_reader in = {.rest = bytes}; in.rest.length && !in.failed;) {
        row next;
        binary_get_text(&in, next.code, sizeof next.code);
        next.rest = binary_get_span(&in);
        buffer_add(&rows, &next, sizeof next);
    }
    if (rows.length)
        qsort(rows.data, rows.length / sizeof(row), sizeof(row), compare_codes);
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

/* Replaces the roster in the call's `bytes` with the rows that could be on its page, and one more.
 */
static void select_rows(uv_work_t *work)
{
    call *call = work->data;
    char name[CALL_TEXT_SIZE], after[CALL_TEXT_SIZE];
    call_option(call, "name", name);
    call_option(call, "after", after);
    buffer roster = call->bytes, rows = read_rows(buffer_span(&roster)), folded = {0}, json = {0};
    player_name_fold(&folded, name);
    call->bytes = (buffer){0};
    const row *all = (const row *)(void *)rows.data;
    int64_t wanted = (call->page + 1) * ROOMS_PER_PAGE + 1;
    for (size_t i = 0; i < rows.length / sizeof(row) && wanted; i++) {
        if (strcasecmp(all[i].code, after) <= 0 || !has_member_named(all[i].rest, &folded))
            continue;
        json.length = 0;
        json_object(&json, NULL);
        roster_write_json(&json, all[i].code, all[i].rest);
        json_end_document(&json);
        binary_put_text(&call->bytes, all[i].code);
        binary_put_span(&call->bytes, buffer_span(&json));
        wanted--;
    }
    buffer_free(&roster);
    buffer_free(&rows);
    buffer_free(&folded);
    buffer_free(&json);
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

static void take_rows(uv_work_t *work, int status)
{
    (void)status;
    call *call = work->data;
    call->api->listing_count--;
    if (!call->api->stopping)
        relay_gather(call, answer_with_page);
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
    if (api->listing_count == MAX_LISTINGS) {
        call_refuse_as_busy(call, MAX_LISTINGS, "listings");
        return;
    }
    api->listing_count++;
    roster_copy(api->options.rooms, &call->bytes);
    uv_queue_work(api->options.loop, &call->work, select_rows, take_rows);
}
