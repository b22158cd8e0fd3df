/* Links to the room, at an address that a friend can open if there is one. */
#ifndef ONCEMORE_TERMINAL_INVITE_H
#define ONCEMORE_TERMINAL_INVITE_H

#include "client/terminal/game/game.h"

/* A private server's room and a match take no guests. */
bool invite_is_possible(const game *game);

/* The address alone, and the room's link. */
void invite_add_site(const game *game, buffer *out);
void invite_add_link(const game *game, buffer *out);

/* For whom the link works, in brackets after a space; "" if for anyone. */
const char *invite_reach(const game *game);

/* The link and its QR code, or how to get an address for friends. */
void invite_add_page(const game *game, buffer *out);

#endif
