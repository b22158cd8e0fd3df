/* Where a server is, from what a person types or a `moved` error names. */
#ifndef ONCEMORE_LINK_ADDRESS_H
#define ONCEMORE_LINK_ADDRESS_H

#include <stdbool.h>

enum {
    LINK_DEFAULT_PORT = 7411,
    LINK_ERROR_BYTES = 512,
    LINK_AUTHORITY_BYTES = 272,
    LINK_ADDRESS_BYTES = 544,
    LINK_ROOM_BYTES = 33,
    LINK_TOKEN_BYTES = 129,
};

typedef struct link_address {
    bool websocket, tls;
    char host[256]; /* an IPv6 address has no brackets here */
    int port;
    char prefix[256];             /* "" or "/node/a"; the WebSocket is at prefix + "/ws" */
    char room[LINK_ROOM_BYTES];   /* an invite link's code, or "" */
    char token[LINK_TOKEN_BYTES]; /* of a seat's link, or "" */
} link_address;

/* HOST, HOST:PORT and [v6]:PORT are raw TCP; http, https, ws and wss URLs are WebSocket. Either
 * may end in /r/CODE or /r/CODE#seat=TOKEN. Gives NULL, or what is wrong with the text. */
const char *link_address_parse(link_address *address, const char *text);

/* One spelling for each server, without the room, which link_address_parse reads back. */
void link_address_format(const link_address *address, char text[LINK_ADDRESS_BYTES]);

/* HOST:PORT as a URL spells it, without the scheme's own port. */
void link_address_authority(const link_address *address, char text[LINK_AUTHORITY_BYTES]);

#endif
