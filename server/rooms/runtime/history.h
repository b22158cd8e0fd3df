/* What was said and done in a room since it was loaded: the chat and the battles' blurbs. */
#ifndef ONCEMORE_ROOMS_RUNTIME_HISTORY_H
#define ONCEMORE_ROOMS_RUNTIME_HISTORY_H

#include "server/rooms/runtime/room.h"

/* Call it as the room is loaded, once it has its `seq`. */
void history_begin(room *room);

/* Remembers the lines of what is about to be broadcast, as write_turns gave them. */
void history_add_blurbs(room *room, span blurbs);

/* Keeps a line of chat, and returns it as a message, in a buffer of the hub. */
span history_add_chat(room *room, int seat, const char *name, const char *text);

/* The members of the reply to room.history. */
void history_write(buffer *out, room *room, const session *asker);

#endif
