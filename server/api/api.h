/* The HTTP API for a game's backend and the operator. It runs on every node, with a token or not:
 * bans hold, abandoned matches are finished and other nodes' calls are answered either way. */
#ifndef ONCEMORE_API_API_H
#define ONCEMORE_API_API_H

#include "server/net/net.h"
#include "server/rooms/rooms.h"
#include "server/store/store.h"

enum { API_MIN_TOKEN_CHARACTERS = 20 };

typedef struct api api;

typedef struct api_options {
    uv_loop_t *loop;
    net *net;
    store *store;
    rooms *rooms;
    const char *token;      /* or NULL */
    const char *public_url; /* that links start with; NULL for the site that the caller reached */
    const char *advertised; /* this node's address, as the store knows it */
    bool shared_store, test_mode;
    int64_t keep_matches_ms;
} api_options;

/* Lets the port accept clients once it knows who is banned. */
api *api_open(const api_options *options);

void api_serve(api *api, const api_request *request, exchange *exchange);
bool api_is_banned(const api *api, const char *address);

/* A match of this node was stored with another status, or was called off. */
void api_match_changed(api *api, const char *id);

/* Starts nothing more. What is under way ends with the rooms' and the store's last jobs. */
void api_stop(api *api);

/* Once the loop has ended. */
void api_free(api *api);

#endif
