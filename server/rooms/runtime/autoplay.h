/* All that a room does unasked. */
#ifndef ONCEMORE_ROOMS_RUNTIME_AUTOPLAY_H
#define ONCEMORE_ROOMS_RUNTIME_AUTOPLAY_H

#include "server/rooms/runtime/room.h"

bool autoplay_is_due(const room *room);

/* Fires the timers that are due and plays the bots' turns, as far as fits about one message. */
void autoplay(room *room);

#endif
