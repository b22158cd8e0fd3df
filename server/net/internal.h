/* What the files that own sockets share. libuv says when a socket is ready, and they make the
 * system calls: its streams would hide the queue that too_slow must cut, and EMFILE. */
#ifndef ONCEMORE_NET_INTERNAL_H
#define ONCEMORE_NET_INTERNAL_H

#include <sys/uio.h>

#include "server/net/address.h"
#include "server/net/files.h"
#include "server/net/net.h"
#include "server/net/routes.h"
#include "server/net/wire.h"

enum { MAX_LISTENERS = 4, READ_BYTES = 16 * 1024, KEPT_NOTICES = 16 };

typedef struct listener {
    uv_poll_t poll;
    int fd;
} listener;

typedef struct net_counters {
    uint64_t accepted, refused, bytes_in, bytes_out, too_large, too_slow, silent, bad_frames;
    uint64_t http_requests;
} net_counters;

struct net {
    uv_loop_t *loop;
    net_options options;
    net_handlers handlers;

    listener listeners[MAX_LISTENERS];
    size_t listener_count;
    uv_timer_t accept_pause;

    connection *connections;
    connection *scheduled; /* those with work left for the loop's next round */
    uv_idle_t scheduler;

    /* A place is what max_connections counts: a game client, or a socket that may become one. */
    int sockets, max_sockets, places, max_places;
    struct address_use *addresses;

    exchange *exchanges;
    size_t unsent_http_bytes;
    file_cache files;

    buffer notices[KEPT_NOTICES]; /* a ring of what net_send_to_all was given */
    uint32_t notice_count;

    struct compressors *compressors;
    uv_timer_t compressor_timer;

    net_counters counters;
    bool input_stopped, closing;
    int open_handles;
    void (*closed)(void *context);
    void *closed_context;
    wire_commons wire_commons;
    char read_buffer[READ_BYTES];
};

typedef enum connection_phase {
    CONNECTION_ACTIVE,
    CONNECTION_FLUSHING,  /* its last words are queued; input is thrown away */
    CONNECTION_LINGERING, /* they are sent; closing before the peer does could lose them */
    CONNECTION_FINISHED,  /* to be freed */
} connection_phase;

struct connection {
    net *net;
    int fd, watched_events;
    connection_phase phase;
    bool has_session, has_place, is_scheduled, had_grace;
    bool held;        /* by the session, until net_resume */
    bool input_ended; /* the peer has closed its side */
    /* Next to the above, so that a send touches as few cache lines as it can. */
    struct unsent *unsent;
    size_t unsent_bytes, unsent_count;
    wire wire;
    uint64_t last_compressed; /* the serial of the last such message that it was sent */

    void *session;
    buffer waiting_input;

    /* On the loop's clock. One timer serves them all, and is not moved for each message. */
    uint64_t heard_at, progress_at, ping_at;
    uint64_t rests_until; /* after a 429 */
    uint64_t deadline;    /* of a request, a message in pieces or the close; 0 if none */

    client_address address;
    client_address proxy; /* see net_proxy_address; "" for none */
    struct address_use *address_use;
    exchange *exchange;
    budget_kind http_budget; /* of the request in hand */
    uint32_t notices_sent;

    uv_poll_t poll;
    uv_timer_t timer;
    connection *prev, *next, *scheduled_prev, *scheduled_next;
};

/* net.c */
void net_schedule(connection *connection);
void net_unschedule(connection *connection);
void net_handle_closed(net *net);

/* listener.c */
bool listeners_open(net *net, buffer *problem);
void listeners_close(net *net);

/* admission.c */
void admission_set_limits(net *net);
bool admit_socket(connection *connection);
bool admit_player(connection *connection);
void admission_free_place(connection *connection);
void admission_forget_address(connection *connection);
void admission_leave(connection *connection);

/* connection.c */
void connection_accept(net *net, int fd, client_address address);
void connection_open_session(connection *connection);
void connection_close_session(connection *connection);
void connection_watch(connection *connection);
void connection_work(connection *connection);
void connection_close(connection *connection);
void connection_abandon(connection *connection);
void connection_flushed(connection *connection);

/* deadlines.c */
void deadline_set(connection *connection, uint64_t after_ms);
void deadlines_arm(connection *connection);
void deadlines_start_keepalive(connection *connection);

/* input.c */
void input_read(connection *connection);
void input_continue(connection *connection);
bool input_is_wanted(const connection *connection);
uint64_t input_throttled_until(const connection *connection);

/* output.c */
void output_write(connection *connection, struct iovec *parts, size_t count);
void output_flush(connection *connection);
void output_drop_unstarted(connection *connection);
void output_free(connection *connection);

/* send.c */
void send_notices(connection *connection);
void send_control(connection *connection, int opcode, span payload);
void send_close(connection *connection, int code, const char *reason);

/* web.c */
void web_serve(connection *connection);
void web_respond(connection *connection, http_response response);
void web_refuse(connection *connection, int status);
void web_await_more(connection *connection);
void web_time_out(connection *connection);
client_address web_client_address(const connection *connection);

/* exchange.c */
void exchange_find_document(connection *connection, const struct route *route);
void exchange_call_api(connection *connection);
void exchange_time_out(connection *connection);
void exchange_detach(connection *connection);
void exchange_detach_all(net *net);

/* metrics.c */
void net_write_metrics(const net *net, buffer *out);

static inline uint64_t now_of(const connection *connection)
{
    return uv_now(connection->net->loop);
}

#endif
