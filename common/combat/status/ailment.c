#include "common/combat/status/ailment.h"

#include "common/combat/effect/apply.h"
#include "common/combat/status/alter.h"
#include "common/combat/status/passive.h"

bool ailment_inflict(play *play, int target, const effect_def *effect)
{
    participant *who = participant_at(play, target);
    subject subject = ailment_subject(effect->ailment);
    exchange exchange = exchange_rolled(play, play->actor, target);
    /* The ward comes last, so that it spends a use only on an ailment that would have taken. */
    if (who->ailment != PACK_NONE ||
        !alter_roll_to_land(play, target, subject, effect_chance(&exchange, effect), 100) ||
        alter_use_guard(play, target, GUARD_WARD, subject))
        return false;
    who->ailment = effect->ailment;
    who->ailment_turns = (int16_t)play->pack->ailments[effect->ailment].turns;
    show_status(show_alone(play, EVENT_STATUS, target),
                (event_source){SOURCE_AILMENT, who->ailment}, STATUS_APPLIED);
    return true;
}

bool ailment_is_cured_by(const participant *who, const effect_def *effect)
{
    return who->ailment != PACK_NONE && ailment_set_has(&effect->ailments, who->ailment);
}

bool ailment_cure(play *play, int target, const effect_def *effect)
{
    participant *who = participant_at(play, target);
    if (!ailment_is_cured_by(who, effect))
        return false;
    show_status(show_alone(play, EVENT_STATUS, target),
                (event_source){SOURCE_AILMENT, who->ailment}, STATUS_CURED);
    who->ailment = PACK_NONE;
    who->ailment_turns = 0;
    return true;
}
