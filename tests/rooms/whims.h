/* Requests that a client in a room might think of, other than a choice in battle. */
#ifndef ONCEMORE_TESTS_WHIMS_H
#define ONCEMORE_TESTS_WHIMS_H

#include "tests/rooms/guest.h"

/* None of them takes seat 0 from its player. */
void send_a_whim(guest *guest, const pack *pack);

#endif
