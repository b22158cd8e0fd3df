/* The `patch` message. While dump_state writes a broadcast, a patcher spares it the participants
 * that have not changed and notes where its parts lie; then it compares it with the one before. */
#ifndef ONCEMORE_PROTOCOL_PATCH_PATCHER_H
#define ONCEMORE_PROTOCOL_PATCH_PATCHER_H

#include "protocol/dump_parts.h"
#include "protocol/patch/difference.h"

/* What a room with a subscriber keeps of its last broadcast: one block, for free(). */
typedef struct patch_base patch_base;

typedef struct dump_layout {
    int64_t seq;
    int mark_count, participant_count;
    text_mark marks[TEXT_MAX_MARKS], turns;
    text_mark participants[BATTLE_MAX_PARTICIPANTS];
    uint64_t fingerprints[BATTLE_MAX_PARTICIPANTS]; /* of the values that each was written from */
} dump_layout;

/* Scratch space, for any number of rooms. Zero it before its first use. */
typedef struct patcher {
    patch_base **base; /* of the room whose state is being written; set it first */
    dump_layout layout;
    buffer source, message;
} patcher;

/* For dump_state. With a NULL patcher they note nothing. */
void patcher_begin(patcher *patcher, int64_t seq);
void patcher_write_participants(patcher *patcher, buffer *out, const battle *battle,
                                const seat_names *names, int64_t now_ms, const dump_detail *detail);

/* The member that was written from `start` on. `turns` never resembles the last, so is not kept. */
void patcher_note(patcher *patcher, const buffer *out, size_t start);
void patcher_note_turns(patcher *patcher, const buffer *out, size_t start);

/* The `seq` that the next patch will apply to; -1 for a NULL base. */
int64_t patch_base_seq(const patch_base *base);

/* Makes `state`, which dump_state has just written, the base. Returns the patch from the last base,
 * which is empty if there was none or if it would be no shorter. */
span patcher_finish(patcher *patcher, span state);

void patcher_free(patcher *patcher);

#endif
