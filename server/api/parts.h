/* What the files of this layer share. */
#ifndef ONCEMORE_API_PARTS_H
#define ONCEMORE_API_PARTS_H

#include <sodium.h>

#include "common/text/binary.h"
#include "protocol/body.h"
#include "server/api/api.h"
#include "server/rooms/operate.h"

enum { RELAY_KEY_SIZE = 17, CALL_TEXT_SIZE = 512, MAX_RECORD_PAGE = 10000 };

typedef struct call call;

/* Where the page that was listed last ended. A caller who goes on to the next page at once gets
 * what follows, without the store counting through the pages before it. */
typedef struct bookmark {
    const struct api_route *route;
    int64_t next_page, place;
    uint64_t made_ms;
} bookmark;

/* What a call may wait for. */
typedef struct awaited {
    void (*read)(call *call, void (*done)(store_job *job));
    bool (*has_come)(const store_job *job);
    void (*answer)(store_job *job);
} awaited;

struct api {
    api_options options;
    bool stopping;
    uint8_t seat_key[MATCH_KEY_BYTES];
    uv_timer_t quick_timer, slow_timer;
    uint64_t opened_ms;
    int call_count, listing_count;
    bookmark bookmark;

    struct ban *bans;
    struct ban_load *ban_load;
    uint64_t bans_loaded_ms; /* 0 until they have been */

    call *waits; /* for a match to finish; the one that was read longest ago is first */
    int wait_count;
    store_job sweep;
    bool is_sweeping;

    struct relay *relay; /* NULL unless the store is shared */
};

typedef struct api_route {
    const char *method;
    const char *path;            /* each `*` is part of the subject, and a `#` the seat */
    const char *options;         /* that its query may have, with commas between them */
    const char *event, *subject; /* how the log names a write and its subject */
    void (*serve)(call *call);
} api_route;

/* One call, from its request to its answer. It does one thing at a time. */
struct call {
    api *api;
    const api_route *route;
    exchange *exchange; /* NULL if another node relayed it */
    buffer request;     /* as it is relayed */
    char subject[CALL_TEXT_SIZE], site[CALL_TEXT_SIZE], address[64];
    char headers[48]; /* of its answer */
    int seat;
    buffer query;
    cJSON *body;
    const char *detail_name, *detail; /* for the log */
    int64_t page, rows_wanted, ban_since_ms;
    bool lost_a_race, changed_nothing;

    store_job job;
    buffer bytes; /* that the job writes, or this node's share of a gathered answer */
    order order;
    uv_work_t work;

    const awaited *awaited;
    uint64_t wait_ends_ms, read_at_ms;
    bool is_reading, was_poked;
    call *prev, *next; /* among the waits, or those that await replies */

    char relay_key[RELAY_KEY_SIZE];
    uint8_t asker_key[crypto_box_PUBLICKEYBYTES]; /* of the node that relayed it */
    int relay_tag, awaited_nodes;
    uint64_t relay_ends_ms;
    bool is_posted;
    bool is_partial; /* some node did not answer */
    void (*gathered)(call *call);
};

/* api.c */
void api_route_call(call *call, const api_request *request);
void api_keep_ticking(api *api);

/* call.c. Each way to answer frees the call. */
call *call_new(api *api, exchange *exchange);
void call_free(call *call);
void call_answer(call *call, int status, span json);
void call_answer_object(call *call, int status, buffer *open_object);
void call_refuse(call *call, int status, const char *code, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void call_refuse_body(call *call, const char *problem);
void call_refuse_for_store(call *call);
void call_refuse_as_busy(call *call, int limit, const char *what);

/* The value of an option of the query, or "". */
void call_option(const call *call, const char *name, char value[CALL_TEXT_SIZE]);

/* False, with the call refused, unless the option is left out (0) or from 0 to `max`. */
bool call_number(call *call, const char *name, int64_t max, int64_t *number);

/* False, with the call refused, if its body holds anything. */
bool call_lacks_body(call *call);

/* As it is begun, a write deletes the record, whatever its version. */
void begin_record_job(store_job *job, store_job_kind kind, const char *record_kind,
                      const char *key);

/* Both give the store the call's job. `done` finds the call in its `owner`. The second asks for the
 * call's `page` of records. */
void call_submit(call *call, void (*done)(store_job *job));
void call_list_page(call *call, const char *record_kind, int status, int size,
                    void (*done)(store_job *job));

/* Ends the open list and object of such a page, and answers with them. */
void call_answer_page(call *call, buffer *out);

/* Sends the call's order to a room. */
void call_send_order(call *call, order_kind kind, const char *code, void (*done)(order *order));

/* True if the order was carried out. Otherwise the call is refused, or relayed to the room's node.
 */
bool call_order_succeeded(call *call);

/* The members `token` and `link`. */
void call_write_seat_link(const call *call, buffer *out, const char *code, const char *token);

int64_t random_version(void);
int64_t wall_clock_ms(void);

/* relay.c */
struct relay *relay_open(void);
void relay_write_request(buffer *out, const api_request *request);
void relay_tick(api *api);
void relay_show_life(api *api);
void relay_stop(api *api);
void relay_free(struct relay *relay);

/* Lets the node at this address answer the call. */
void relay_forward(call *call, const char *address);

/* For a call in which all nodes take part, once this one has put its share in the call's `bytes`.
 * The node that was called gets the others' appended, and only there does `gathered` run. */
void relay_gather(call *call, void (*gathered)(struct call *call));

void relay_reply(call *call, int status, span bytes);

/* matches.c */
void put_match(call *call);
void finish_match(call *call);
void delete_match(call *call);
void list_matches(call *call);
void sweep_matches(api *api);
void get_match(call *call);

/* waits.c */
void wait_for(call *call, const awaited *what, int64_t wait_ms);

/* For as long as the query's `wait` says. */
void wait_as_asked(call *call, const awaited *what);
void waits_tick(api *api);

/* rooms.c */
void get_room(call *call);
void reissue_seat(call *call);
void close_room(call *call);

/* roster.c */
void list_occupied_rooms(call *call);

/* nodes.c */
void announce(call *call);
void get_status(call *call);

/* bans.c */
void bans_load(api *api);
void bans_free(api *api);
void put_ban(call *call);
void delete_ban(call *call);
void list_bans(call *call);

#endif
