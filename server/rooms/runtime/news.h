/* What a room tells its members of one another, in whole sentences. */
#ifndef ONCEMORE_ROOMS_RUNTIME_NEWS_H
#define ONCEMORE_ROOMS_RUNTIME_NEWS_H

#include "server/rooms/runtime/room.h"

typedef enum news_kind {
    NEWS_JOINED,
    NEWS_LEFT,
    NEWS_REMOVED,
    NEWS_HOST,
    NEWS_RESEATED,
    NEWS_TIMEOUT,
    NEWS_COVERED,
    NEWS_COMMANDED,
    NEWS_RELEASED,
    NEWS_RECLAIMED,
    NEWS_VOTE,
    NEWS_PUBLIC,
    NEWS_PRIVATE,
    NEWS_RESTARTED,
} news_kind;

/* It is worded as it happens, and told with the next broadcast unless the change fails to be
 * stored. In `changes.news` and `history.news` the sentence follows it, with a NUL. */
typedef struct news_item {
    news_kind kind;
    int seat;
    char name[PLAYER_NAME_SIZE];
    size_t size;         /* with its sentence */
    int64_t chat_before; /* how many lines had been said */
    int64_t line;
} news_item;

/* Of a seat, under its present name. */
void news_add(room *room, news_kind kind, int seat);

/* `other` is the second name in the sentence, if it has one. */
void news_add_named(room *room, news_kind kind, int seat, const char *name, const char *other);

/* How the journey's latest vote was settled. */
void news_add_vote(room *room);

/* Tells the fresh news, and keeps the latest for the history. */
void news_publish(room *room);

/* The member "news". The first `chat_left_out` lines of chat are not shown beside it. */
void news_write_history(buffer *out, const room *room, int64_t chat_left_out);

/* The most that it writes. */
enum { NEWS_HISTORY_MAX_BYTES = 12000 };

#endif
