/* The AI that plays well: it appraises every choice on every target and takes the best. It rolls
 * nothing and knows only what the dump and the pack tell any player. */
#ifndef ONCEMORE_COMBAT_TACTICIAN_H
#define ONCEMORE_COMBAT_TACTICIAN_H

#include "common/combat/action.h"

choice tactician_choose(play *play, bool stands_in);

#endif
