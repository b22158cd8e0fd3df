/* What was said and done in a room since it was loaded: chat, news and the battles' log. */
#ifndef ONCEMORE_ROOMS_HISTORY_H
#define ONCEMORE_ROOMS_HISTORY_H

#include "server/rooms/room.h"

/* The constant, the protocol's word, and what stands before and after the name in the sentence. */
#define NEWS_KINDS(X)                                                                              \
    X(JOINED, "joined", "", " joined.")                                                            \
    X(LEFT, "left", "", " left for good.")                                                         \
    X(REMOVED, "removed", "The host removed ", ".")                                                \
    X(HOST, "host", "", " is now the host.")                                                       \
    X(RESEATED, "reseated", "There is a new link to the seat of ", ".")                            \
    X(TIMEOUT, "timeout", "Time ran out, so a bot played this turn for ", ".")                     \
    X(COVERED, "covered", "", " is away, so a bot plays for them.")

typedef enum news_kind {
#define AS_CONSTANT(constant, word, before, after) NEWS_##constant,
    NEWS_KINDS(AS_CONSTANT)
#undef AS_CONSTANT
} news_kind;

/* Told with the next broadcast, unless the change fails to be stored. */
void news_add(room *room, news_kind kind, int seat, const char *name);

/* The log's lines for these events, in a buffer of the hub. */
span history_blurbs(room *room, event_list events);

/* Tells the news, and remembers it and the lines of what is about to be broadcast. */
void history_publish(room *room, span blurbs);

void history_free(room *room);

void take_chat(room *room, session *speaker);
void send_history(room *room, session *asker);

#endif
