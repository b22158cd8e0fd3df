/* An effect that a script describes in the middle of a battle, read as one in a pack's file is. */
#ifndef ONCEMORE_CONTENT_EFFECT_CALL_H
#define ONCEMORE_CONTENT_EFFECT_CALL_H

#include "common/content/pack.h"
#include "common/content/tree.h"

/* `object` has a "do" that adds no status, and names entries by name, not by id. A list of ailments
 * is put in `lists`, which the caller frees. On a mistake or an unknown key it adds the first one
 * to `problem` and gives false. The pack is not changed, so any thread may call it. */
bool pack_read_effect(const pack *pack, const node *object, arena *lists, effect_def *effect,
                      buffer *problem);

/* Judges one member of the effect `word` by itself, in the same way. One of type NODE_NULL stands
 * for any value, so only its key is judged. */
bool pack_check_effect_member(const pack *pack, const char *word, node *member, buffer *problem);

#endif
