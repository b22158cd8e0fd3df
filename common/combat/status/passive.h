/* Whatever lasts: adding statuses, and counting down and ending all that is held. */
#ifndef ONCEMORE_COMBAT_PASSIVE_H
#define ONCEMORE_COMBAT_PASSIVE_H

#include "common/combat/play.h"

/* Adds the newest status. There must be room. */
void status_append(const pack *pack, participant *who, status_entry entry);

static inline event_source status_source(const status_entry *entry)
{
    return (event_source){SOURCE_STATUS, entry->effect};
}

/* The place of the entry that this effect would renew, or NOBODY. */
int status_find(const pack *pack, const participant *who, const effect_def *effect);

/* Adds or renews it, and shows that. False, with no change, if the list is full. */
bool status_apply(play *play, int target, const effect_def *effect);

static inline uint8_t entry_flags_for(const play *play, int target)
{
    return play->opening && target == play->actor ? ENTRY_INNATE : 0;
}

/* True if a status had this tag. */
bool status_dispel(play *play, int target, uint32_t tag_id);

/* Notes that the entry changed an outcome. It holds until status_spend_uses ends the action. */
static inline void status_use(play *play, int holder, status_entry *entry)
{
    if (entry->uses) {
        entry->flags |= ENTRY_USED;
        play->used_some |= only(holder);
    }
}

void status_spend_uses(play *play);

void passive_count_down(play *play, int holder);

/* Drops the statuses and timed properties that are not innate, unseen. */
void passive_drop_gained(const battle *battle, participant *who);

/* Drops those that are, unseen and without deriving values. */
void passive_drop_innate(participant *who);

void show_status(combat_event *event, event_source status, status_change change);
void show_ended(play *play, int holder, event_source status);

#endif
