/* The one way from the core to scripts. A pack without a `hook` plays as if it had none.
 * verbs.h has what a script may do in return. */
#ifndef ONCEMORE_COMBAT_HOOK_H
#define ONCEMORE_COMBAT_HOOK_H

#include "common/combat/play.h"

typedef enum hook_kind {
    HOOK_ACTIVATE,
    HOOK_USABLE,
    HOOK_CHOOSE,
    HOOK_ONSTART,
    HOOK_ONTURN,
    HOOK_ONDAMAGED,
    HOOK_ONELIMINATED,
    HOOK_RETARGET,
    HOOK_ONHURT,
    HOOK_KIND_COUNT
} hook_kind;

enum { HOOK_MAX_EVENTS = 1024 }; /* a call that shows more has failed */

typedef struct hook_call {
    hook_kind kind;
    uint32_t script;         /* in pack.scripts */
    int holder;              /* `caster` or `self` */
    participant_set targets; /* of `activate` */
    int other, target;       /* the source of `ondamaged`; the caster and target of `retarget` */
    int32_t amount;
    bool trial;   /* the battle is a copy, so a failure is not worth reporting */
    bool starved; /* the allowance is spent, so it only has its failure reported */

    /* Where hook_before_change keeps the battle; NULL outside hook_run. */
    battle *before;
    bool has_changed;

    /* The answers, which the core checks. */
    uint64_t work; /* with that of the hooks that it caused, which themselves give 0 */
    bool refused;  /* `usable` gave false */
    bool chose;
    choice choice; /* a spell by its index in the pack, an attack or a pass; the target or NOBODY */
    int answer;    /* of `retarget`; NOBODY at first */
} hook_call;

typedef struct combat_hook {
    /* False if the call failed, which the core then undoes. It may be entered again by a verb.
     * For `usable` and `retarget` it must only read, and `play` may have no events. */
    bool (*run)(struct combat_hook *hook, play *play, hook_call *call);
    const uint16_t *hooks; /* for each script, bit n: it has hook n */
} combat_hook;

/* `script` is as an entry of the pack holds it. */
static inline bool hook_exists(const pack *pack, uint16_t script, hook_kind kind)
{
    return script && pack->hook && has_bit(pack->hook->hooks[script - 1], (int)kind);
}

/* A script's side calls this before it rolls or changes anything. Most calls only look, and so cost
 * no copy of the battle. */
void hook_before_change(const play *play, hook_call *call);

/* Runs a hook that the script of `owner` has. A failure is undone and shows a fizzle. */
bool hook_run(play *play, event_source owner, hook_call *call);

/* Whose scripts have a hook for one participant: its creature, then its properties. */
typedef struct hook_owners {
    int count;
    event_source list[1 + PARTICIPANT_MAX_PROPERTIES];
} hook_owners;

void hook_find_owners(const pack *pack, const participant *who, hook_kind kind,
                      hook_owners *owners);

/* Runs the hook of each owner, for as long as the holder is fighting. False if there is none. */
bool hook_run_all(play *play, const hook_call *call);

/* What `usable` says of a spell or an item; false, without asking, once the meter is spent. */
bool hook_allows(const battle *battle, int caster, uint16_t script, script_meter *meter);

/* Whom the actor hits when it aims at this one participant. */
int hook_retarget(play *play, int target);

#endif
