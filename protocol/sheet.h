/* A hero as its next battle would start. */
#ifndef ONCEMORE_PROTOCOL_SHEET_H
#define ONCEMORE_PROTOCOL_SHEET_H

#include "common/combat/combat.h"
#include "common/text/buffer.h"

/* Writes the member "sheet", or nothing on a refusal. Unless `item` is PACK_NONE, it is as if that
 * were worn. `boons` may be NULL. */
combat_result write_sheet(buffer *out, const party *party, int seat, pack_index item,
                          const char *name, const boon_list *boons, int64_t now_ms,
                          combat_events *scratch);

#endif
