/* A client's compressed message. Clients are told to take over no context from one to the next, so
 * one inflater serves them all. */
#ifndef ONCEMORE_NET_INFLATER_H
#define ONCEMORE_NET_INFLATER_H

#include "server/net/wire.h"

/* The message, which lasts until the next call; or why there is none. */
wire_event inflate_message(wire_commons *commons, span compressed);

void inflater_free(struct inflater *inflater);

#endif
