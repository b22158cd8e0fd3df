/* A client's connection: whole messages over raw TCP, WebSocket, or WebSocket in TLS.
 *
 * In a poll loop: wait for link_events on link_fd, then call link_next until it gives LINK_NONE.
 * Ask for both again before each wait: they change while the link connects. */
#ifndef ONCEMORE_LINK_LINK_H
#define ONCEMORE_LINK_LINK_H

#include "client/link/address.h"
#include "common/text/buffer.h"

enum {
    LINK_MAX_MESSAGE_BYTES = 1 << 20,
    LINK_MAX_UNSENT_BYTES = 4 << 20,
};

typedef struct server_link server_link;

typedef enum link_status {
    LINK_MESSAGE,
    LINK_NONE,  /* nothing yet */
    LINK_CLOSED /* for good; link_error says why. Messages that came before are given first. */
} link_status;

typedef enum link_mode {
    LINK_PLAIN,
    LINK_COMPRESSED, /* offers permessage-deflate, if it is a WebSocket */
    LINK_UNFRAMED    /* a "message" is whatever bytes have come */
} link_mode;

/* Starts connecting; only looking up a host name blocks. Never NULL: a failure shows as
 * LINK_CLOSED from link_next, and link_fd is then -1. Giving up is the caller's decision.
 * A WebSocket follows a redirect from http to https on the same host. */
server_link *link_open(const link_address *address);
server_link *link_open_as(const link_address *address, link_mode mode);

/* The address that it was opened with, or the one that it was redirected to. */
const link_address *link_destination(const server_link *link);

/* What has been read from the socket, framing and TLS included. */
int64_t link_wire_bytes(const server_link *link);

/* Whether the server took the offer of compression. */
bool link_is_compressed(const server_link *link);

/* Sends what it can without waiting, and frees the link. Takes NULL. */
void link_close(server_link *link);

int link_fd(const server_link *link);

/* POLLIN, POLLOUT or both. */
short link_events(const server_link *link);

/* True once connected, with every handshake done, and until it closes. */
bool link_is_open(const server_link *link);

/* One line, such as "cannot connect to 127.0.0.1:7411: Connection refused"; "" until it closes. */
const char *link_error(const server_link *link);

/* Queues one message, also while connecting, and sends what it can. False if the link is closed. */
bool link_send(server_link *link, span message);
bool link_send_text(server_link *link, const char *message);

/* Connects, writes, reads and answers pings as far as it can without waiting. `message` has a NUL
 * after it and lasts until the next link_next, link_receive or link_close. */
link_status link_next(server_link *link, span *message);

/* The waiting forms. link_connect gives NULL and fills `error` if it is not open in time;
 * link_receive gives LINK_NONE, and link_flush false, when the time is up. */
server_link *link_connect(const link_address *address, int timeout_ms,
                          char error[LINK_ERROR_BYTES]);
link_status link_receive(server_link *link, span *message, int timeout_ms);
bool link_flush(server_link *link, int timeout_ms);

/* A monotonic clock, for time-outs. */
int64_t link_now_us(void);
int64_t link_now_ms(void);

#endif
