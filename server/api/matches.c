/* A backend's calls about matches. A match's record is read here, but as long as the match is under
 * way only its room writes it, together with the snapshot. */
#include "common/text/json_write.h"
#include "server/api/fingerprint.h"
#include "server/api/parts.h"

enum { MATCHES_PER_PAGE = 100, FINISH_WAIT_MS = 4000, MIN_KEEP_MS = 60000 };

static bool check_match_id(call *call)
{
    static const char alphabet[] =
        "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_";
    size_t length = strlen(call->subject);
    if (length < STORE_RECORD_KEY_SIZE && strspn(call->subject, alphabet) == length)
        return true;
    call_refuse_body(call, "A match's id must be 1 to 64 letters, digits, - and _.");
    return false;
}

static void read_match(call *call, void (*done)(store_job *job))
{
    begin_record_job(&call->job, STORE_READ_RECORD, MATCH_RECORD_KIND, call->subject);
    call_submit(call, done);
}

static bool take_match(call *call, match_record *record)
{
    const store_job *job = &call->job;
    if (job->status == STORE_OK && match_record_read(buffer_span(&job->found), record))
        return true;
    if (job->status == STORE_NOT_FOUND)
        call_refuse(call, 404, "no_such_match", "No match has this id.");
    else
        call_refuse_for_store(call);
    return false;
}

static void begin_match_json(buffer *out, const match_record *record)
{
    json_object(out, NULL);
    json_word(out, "match", record->terms.id);
    json_word(out, "room", record->room);
    json_word(out, "status", match_status_word(record->status));
    if (record->result.length)
        json_raw(out, "result", record->result.data, record->result.length);
}

static bool has_finished(const store_job *job)
{
    return job->record.status == MATCH_FINISHED;
}

static void answer_with_match(store_job *job)
{
    match_record record;
    if (!take_match(job->owner, &record))
        return;
    buffer out = {0};
    begin_match_json(&out, &record);
    call_answer_object(job->owner, 200, &out);
}

static const awaited its_result = {read_match, has_finished, answer_with_match};

void get_match(call *call)
{
    if (check_match_id(call))
        wait_as_asked(call, &its_result);
}

static void answer_with_seats(call *call, int status, const match_record *record)
{
    const match_terms *terms = &record->terms;
    call->changed_nothing = status != 201;
    buffer out = {0};
    begin_match_json(&out, record);
    json_list(&out, "seats");
    for (int seat = 0; seat < terms->seat_count; seat++) {
        json_object(&out, NULL);
        json_int(&out, "seat", seat);
        json_string(&out, "player", terms->players[seat]);
        if (*terms->players[seat]) {
            char token[MATCH_TOKEN_SIZE];
            match_token(terms, seat, call->api->seat_key, token);
            call_write_seat_link(call, &out, record->room, token);
        }
        json_end_object(&out);
    }
    json_end_list(&out);
    call_answer_object(call, status, &out);
}

static void take_record_to_put(store_job *job);

static void answer_from_order(order *order)
{
    call *call = order->owner;
    match_record record;
    bool creates = order->kind == ORDER_CREATE_MATCH;
    if (creates && order->error == ERROR_NOT_ALLOWED && !call->lost_a_race) {
        call->lost_a_race = true; /* to another PUT, whose match is there to be read */
        read_match(call, take_record_to_put);
    } else if (!creates && order->error == ERROR_NO_SUCH_ROOM) {
        if (take_match(call, &record)) /* only its result is left */
            answer_with_seats(call, 200, &record);
    } else if (call_order_succeeded(call)) {
        match_record_read(buffer_span(&order->found), &record);
        answer_with_seats(call, creates ? 201 : 200, &record);
    }
}

/* False, with the call refused, unless it describes a match of the present pack. */
static bool read_body(call *call)
{
    const api_options *options = &call->api->options;
    match_body *body = &call->order.body;
    char problem[MATCH_PROBLEM_SIZE];
    if (!match_read(call->body, rooms_pack(options->rooms), body, problem)) {
        call_refuse_body(call, problem);
        return false;
    }
    if ((body->seeded || body->manual_clock) && !options->test_mode) {
        call_refuse(call, 400, "test_mode_only", "\"%s\" needs a server started with --test-mode.",
                    body->seeded ? "seed" : "clock");
        return false;
    }
    return true;
}

static void create_match(call *call)
{
    const api_options *options = &call->api->options;
    order *order = &call->order;
    if (!read_body(call))
        return;
    order->terms = (match_terms){
        .keep_ms = options->keep_matches_ms > MIN_KEEP_MS ? options->keep_matches_ms : MIN_KEEP_MS};
    memcpy(order->terms.id, call->subject, sizeof order->terms.id);
    fingerprint_body(call->body, order->terms.fingerprint);
    call_send_order(call, ORDER_CREATE_MATCH, "", answer_from_order);
}

static void order_for(call *call, order_kind kind, const match_record *record,
                      void (*done)(order *order))
{
    call->order.terms = record->terms;
    call_send_order(call, kind, record->room, done);
}

static void take_record_to_put(store_job *job)
{
    call *call = job->owner;
    match_record record;
    if (job->status == STORE_NOT_FOUND) {
        create_match(call);
        return;
    }
    if (!take_match(call, &record))
        return;
    /* A repeat is not read again, since the pack may have changed. */
    bool is_repeat = body_has_fingerprint(call->body, record.terms.fingerprint);
    if (is_repeat && match_has_key(&record.terms, call->api->seat_key))
        answer_with_seats(call, 200, &record);
    else if (is_repeat)
        order_for(call, ORDER_REKEY_MATCH, &record, answer_from_order);
    else if (read_body(call))
        call_refuse(call, 409, "match_exists", "A match with this id has another body.");
}

void put_match(call *call)
{
    if (check_match_id(call))
        read_match(call, take_record_to_put);
}

static void take_finishing(order *order)
{
    call *call = order->owner;
    if (order->error == ERROR_NO_SUCH_ROOM || call_order_succeeded(call))
        wait_for(call, &its_result, FINISH_WAIT_MS);
}

static void take_record_to_finish(store_job *job)
{
    call *call = job->owner;
    match_record record;
    if (!take_match(call, &record))
        return;
    call->changed_nothing = record.status == MATCH_FINISHED || record.status == MATCH_UNATTENDED;
    if (record.status == MATCH_FINISHED)
        wait_for(call, &its_result, 0);
    else
        order_for(call, ORDER_FINISH_MATCH, &record, take_finishing);
}

void finish_match(call *call)
{
    if (check_match_id(call) && call_lacks_body(call))
        read_match(call, take_record_to_finish);
}

static void take_record_to_delete(store_job *job);

static void take_erased(store_job *job)
{
    call *call = job->owner;
    if (job->status == STORE_OK)
        call_answer(call, 204, (span){0});
    else if (job->status == STORE_CONFLICT)
        read_match(call, take_record_to_delete);
    else
        call_refuse_for_store(call);
}

/* Unless it has changed since it was read. */
static void erase_record(call *call)
{
    int64_t version = call->job.record.version;
    begin_record_job(&call->job, STORE_WRITE_RECORD, MATCH_RECORD_KIND, call->subject);
    call->job.record.expected_version = version;
    call_submit(call, take_erased);
}

static void take_called_off(order *order)
{
    call *call = order->owner;
    /* Its room has expired, or it finished meanwhile. */
    if ((order->error == ERROR_NO_SUCH_ROOM || order->error == ERROR_WRONG_PHASE) &&
        !call->api->stopping)
        erase_record(call);
    else if (call_order_succeeded(call))
        call_answer(call, 204, (span){0});
}

static void take_record_to_delete(store_job *job)
{
    call *call = job->owner;
    match_record record;
    call->changed_nothing = job->status == STORE_NOT_FOUND;
    if (call->changed_nothing)
        call_answer(call, 204, (span){0});
    else if (!take_match(call, &record))
        return;
    else if (record.status == MATCH_FINISHED)
        erase_record(call);
    else
        order_for(call, ORDER_CALL_OFF_MATCH, &record, take_called_off);
}

void delete_match(call *call)
{
    if (check_match_id(call) && call_lacks_body(call))
        read_match(call, take_record_to_delete);
}

static bool take_listed(binary_reader *list, match_record *record)
{
    while (list->rest.length && !list->failed) {
        binary_get_span(list);
        if (match_record_read(binary_get_span(list), record))
            return true;
    }
    return false;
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
    json_list(&out, "matches");
    binary_reader list = {.rest = buffer_span(&job->found)};
    match_record record;
    while (take_listed(&list, &record)) {
        begin_match_json(&out, &record);
        json_end_object(&out);
    }
    call_answer_page(call, &out);
}

static void read_page(call *call, void (*done)(store_job *job))
{
    call_list_page(call, MATCH_RECORD_KIND, MATCH_FINISHED, MATCHES_PER_PAGE, done);
}

static bool lists_any(const store_job *job)
{
    return job->found.length;
}

void list_matches(call *call)
{
    static const awaited any_result = {read_page, lists_any, answer_with_page};
    char status[CALL_TEXT_SIZE];
    call_option(call, "status", status);
    if (strcmp(status, "finished") != 0)
        call_refuse_body(call, "\"status\" must be finished.");
    else if (call_number(call, "page", MAX_RECORD_PAGE, &call->page))
        wait_as_asked(call, &any_result);
}

static void take_unattended(store_job *job)
{
    api *api = job->owner;
    api->is_sweeping = false;
    binary_reader list = {.rest = buffer_span(&job->found)};
    for (match_record record;
         job->status == STORE_OK && !api->stopping && take_listed(&list, &record);)
        operate_wake(api->options.rooms, record.room);
    buffer_free(&job->found);
}

/* Nobody will enter the room of a match that bots were finishing when its node stopped. */
void sweep_matches(api *api)
{
    if (api->is_sweeping)
        return;
    api->is_sweeping = true;
    begin_record_job(&api->sweep, STORE_LIST_RECORDS, MATCH_RECORD_KIND, "");
    api->sweep.record.status = MATCH_UNATTENDED;
    api->sweep.page_size = MATCHES_PER_PAGE;
    api->sweep.done = take_unattended;
    api->sweep.owner = api;
    store_submit(api->options.store, &api->sweep);
}
