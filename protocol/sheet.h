/* A hero as its next battle would start. */
#ifndef ONCEMORE_PROTOCOL_SHEET_H
#define ONCEMORE_PROTOCOL_SHEET_H

#include "common/combat/combat.h"
#include "common/content/language.h"
#include "common/text/buffer.h"

typedef struct sheet_view {
    const party *party;
    int seat;
    pack_index item; /* to try on, or PACK_NONE */
    const char *name;
    const boon_list *boons; /* may be NULL, as may the language */
    const language *language;
    int64_t now_ms;
} sheet_view;

/* Writes the member "sheet", or nothing on a refusal. */
combat_result dump_sheet(buffer *out, const sheet_view *view, combat_events *scratch);

#endif
