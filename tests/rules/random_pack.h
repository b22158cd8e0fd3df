/* Packs made at random from every field, with values at their limits among the ordinary ones. */
#ifndef ONCEMORE_TESTS_RULES_RANDOM_PACK_H
#define ONCEMORE_TESTS_RULES_RANDOM_PACK_H

#include "common/combat/rng.h"
#include "common/content/pack.h"

pack *random_pack(combat_rng *rng);
pack *random_pack_with_own_rules(combat_rng *rng);

#endif
