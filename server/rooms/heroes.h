/* A seat's hero and its gear. */
#ifndef ONCEMORE_ROOMS_HEROES_H
#define ONCEMORE_ROOMS_HEROES_H

#include "server/rooms/room.h"

/* The hero that the request names; with none, the first of those that the fewest seats have.
 * PACK_NONE is ERROR_NO_SUCH_HERO. */
pack_index heroes_choose(const room *room, session *session);

verdict set_automatic(room *room, session *session);
verdict pick_hero(room *room, session *session);
verdict equip_item(room *room, session *session);
verdict unequip_slot(room *room, session *session);
verdict outfit_hero(room *room, session *session);
verdict supply_party(room *room, session *session);
void send_sheet(room *room, session *session);

#endif
