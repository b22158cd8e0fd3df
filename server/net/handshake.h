/* The opening handshake of a WebSocket. */
#ifndef ONCEMORE_NET_HANDSHAKE_H
#define ONCEMORE_NET_HANDSHAKE_H

#include "server/net/http_request.h"
#include "server/net/http_response.h"
#include "server/net/net.h"

/* Status 101 if the request may upgrade, else the refusal. */
http_response handshake_check(const http_request *request, const net_options *options);

/* True if it agreed to compression. */
bool handshake_write(buffer *out, const http_request *request, const net_options *options);

#endif
