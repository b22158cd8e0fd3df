/* What the rules share during one call into the core: the battle, its events and its rolls. */
#ifndef ONCEMORE_COMBAT_PLAY_H
#define ONCEMORE_COMBAT_PLAY_H

#include "common/combat/arithmetic.h"
#include "common/combat/combat.h"
#include "common/combat/script/meter.h"
#include "common/combat/trace.h"

typedef struct play {
    battle *battle;
    const pack *pack;
    combat_events *events;
    int64_t now_ms;

    int actor, target; /* `target` only labels the trace */
    event_source source;
    const delivery *delivery;  /* while the effects of a spell or an item run; else NULL */
    bool countering;           /* so this attack is not countered in its turn */
    bool opening;              /* passive spells are being activated */
    bool forecasting;          /* the tactician is only thinking, so no modifier is traced */
    bool trial;                /* the battle is a copy that will be thrown away */
    bool knocked_down;         /* this action put an opponent down */
    participant_set used_some; /* who holds an ENTRY_USED status */
    uint32_t shot_start, shot_end;
} play;

/* What a participant does on its turn. */
typedef struct choice {
    input_kind kind;
    pack_index entry; /* the spell or the item */
    int target;       /* counts only if the scope needs a pick */
    bool turncoat;
} choice;

static inline play play_begin(battle *battle, combat_events *events, int64_t now_ms)
{
    events->count = 0;
    events->script_work = (script_meter){.limit = WORK_FOR_EFFECTS};
    return (play){.battle = battle,
                  .pack = battle->pack,
                  .events = events,
                  .now_ms = clamp(now_ms, 0, COMBAT_MAX_TIME_MS),
                  .actor = NOBODY,
                  .target = NOBODY};
}

/* The barrier hides the size: GCC inlines a known one as `rep movs`, which is slow to start. */
static inline void copy_bytes(void *to, const void *from, size_t size)
{
    __asm__("" : "+r"(size));
    memcpy(to, from, size);
}

/* Leaves out the rewards, and the places of whatever does not exist. */
static inline void battle_copy(battle *to, const battle *from)
{
    enum { TAIL = offsetof(participant, cooldowns) };
    copy_bytes(to, from, offsetof(battle, bag.entries) + from->bag.kinds * sizeof(bag_entry));
    FOR_EACH_IN (seat, from->built_seats)
        to->builds[seat] = from->builds[seat];
    for (int index = 0; index < from->participant_count; index++) {
        participant *copy = &to->participants[index];
        const participant *who = &from->participants[index];
        copy_bytes(copy, who,
                   offsetof(participant, statuses) + who->status_count * sizeof(status_entry));
        if (who->property_count)
            memcpy(copy->properties, who->properties, who->property_count * sizeof(property_entry));
        memcpy((char *)copy + TAIL, (const char *)who + TAIL, sizeof *who - TAIL);
    }
}

static inline participant *participant_at(const play *play, int index)
{
    return &play->battle->participants[index];
}

void play_trace(const play *play, event_source source, const char *label, const int64_t *numbers);

/* Only while there is a trace. */
void play_trace_text(const play *play, const char *text);

#define TRACE_OF(play, source, label, ...)                                                         \
    do {                                                                                           \
        if (__builtin_expect((play)->events->trace != NULL, 0))                                    \
            play_trace(play, source, label, (const int64_t[TRACE_MAX_NUMBERS]){__VA_ARGS__});      \
    } while (0)
#define TRACE(play, label, ...) TRACE_OF(play, (play)->source, label, __VA_ARGS__)

/* Shots. An event's pointer lasts until the next event is added. */

/* A shot of its own, caused by the actor with the play's source. */
combat_event *show_alone(play *play, event_kind kind, int target);

/* A shot of its own that nobody caused. */
combat_event *show_happening(play *play, event_kind kind, int target, event_source source);

/* The events that show_together adds after show_new_shot are one shot, which comes before the
 * shots that were added meanwhile. */
void show_new_shot(play *play);
combat_event *show_together(play *play, event_kind kind, int target);

/* Chance. Nothing is drawn for an outcome that is certain. */

int64_t roll_scripted(roll_script *script, int64_t low, int64_t high);

static inline int64_t roll_between(play *play, int64_t low, int64_t high)
{
    if (low >= high)
        return low;
    if (play->events->script)
        return roll_scripted(play->events->script, low, high);
    return low + (int64_t)rng_below(&play->battle->rng, (uint64_t)(high - low + 1));
}

/* The quantiles of the tactician's trials. */
enum { QUANTILE_LOW = 167, QUANTILE_MIDDLE = 500, QUANTILE_HIGH = 833 };

/* `label` takes the roll and the chance, both in thousandths. */
static inline bool roll_chance(play *play, int64_t chance, const char *label)
{
    if (chance <= 0 || chance >= MILLI_100_PERCENT)
        return chance > 0;
    if (play->trial && play->events->script && chance / 100 >= QUANTILE_LOW &&
        chance / 100 <= QUANTILE_HIGH)
        play->events->script->in_doubt = true;
    int64_t roll = roll_between(play, 0, MILLI_100_PERCENT - 1);
    TRACE(play, label, roll, chance);
    return roll < chance;
}

int32_t roll_dice(play *play, const dice_expression *dice);

/* An index, or NOBODY if every weight is 0. */
int roll_weighted(play *play, const milli *weights, int count, const char *label);

/* One member of a set that is not empty. */
int roll_member(play *play, unsigned set, const char *label);

/* The same, by their `aggro`. */
int roll_target(play *play, unsigned set);

#endif
