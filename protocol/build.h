/* A hero's build as JSON: `stats`, `maxhp`, `maxsp` and `spells`, each only if it is given. */
#ifndef ONCEMORE_PROTOCOL_BUILD_H
#define ONCEMORE_PROTOCOL_BUILD_H

#include "common/combat/state.h"
#include "protocol/body.h"

void read_build(const body_object *seat, const pack *pack, hero_build *build);

/* As members of an object that is open. */
void write_build(buffer *out, const pack *pack, const hero_build *build);

#endif
