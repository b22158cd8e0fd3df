/* The inside of a link. conduit.c moves its bytes, opening.c makes its handshakes, and link.c cuts
 * out its messages. */
#ifndef ONCEMORE_LINK_CONDUIT_H
#define ONCEMORE_LINK_CONDUIT_H

#include "client/link/dial.h"
#include "client/link/tls.h"
#include "client/link/websocket.h"

typedef enum link_phase { DIALLING, SECURING, UPGRADING, OPEN } link_phase;

struct server_link {
    link_address address;
    link_mode mode;
    link_phase phase;
    dial call;
    SSL *tls;
    link_websocket websocket;

    buffer early;  /* messages queued before the link opened, framed */
    buffer output; /* to be encrypted */
    buffer wire;   /* to be written */
    buffer input;  /* decrypted; the first `taken` bytes are used up */
    size_t taken;
    int64_t wire_bytes;

    bool unread;    /* whole messages may be buffered, which poll cannot see */
    bool drained;   /* the last read emptied the socket, so another would only cost a system call */
    bool deaf;      /* a write failed; what the server said before that can still be read */
    buffer problem; /* why nothing more will be read */
    buffer error;   /* set once the caller has had every message */
};

bool conduit_is_websocket(const server_link *link);
bool conduit_is_ending(const server_link *link);
void conduit_end(server_link *link, const char *problem);

/* The server's own words say more than the hang-up that followed them. */
void conduit_replace_problem(server_link *link, buffer *problem);

/* Turns the problem into the error, and closes the socket. */
link_status conduit_finish(server_link *link);

void conduit_write(server_link *link);

/* False if nothing came and nothing changed. */
bool conduit_read(server_link *link);
span conduit_untaken(const server_link *link);

/* Connects and writes as far as it can without waiting. */
void link_advance(server_link *link);

#endif
