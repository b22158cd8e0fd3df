/* Who a client is, as far as limits are concerned. */
#ifndef ONCEMORE_NET_ADDRESS_H
#define ONCEMORE_NET_ADDRESS_H

#include <stdbool.h>
#include <sys/socket.h>

#include "common/text/buffer.h"

typedef struct client_address {
    char text[32]; /* an IPv4 address or an IPv6 /64, since one household has all of a /64 */
    bool loopback;
} client_address;

client_address address_of_peer(const struct sockaddr *peer);

/* An IPv4 or IPv6 address, or a /64 as `text` shows one. False if it is none. */
bool address_from_text(const char *text, client_address *address);

/* The last address of an X-Forwarded-For, the one that the proxy added. False if it is none. */
bool address_from_forwarded(span header, client_address *address);

#endif
