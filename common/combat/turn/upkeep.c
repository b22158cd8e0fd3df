#include "common/combat/turn/upkeep.h"

#include "common/combat/choice/cooldown.h"
#include "common/combat/effect/hits.h"
#include "common/combat/status/ailment.h"
#include "common/combat/status/buildup.h"
#include "common/combat/status/passive.h"
#include "common/combat/turn/aftermath.h"
#include "common/combat/turn/sides.h"

/* Changes the actor's HP or SP. True, and shown as a shot, if the value moved. */
static bool tick(play *play, attribute attribute, element element, int32_t damage)
{
    if (!damage)
        return false;
    participant *who = participant_at(play, play->actor);
    int32_t before = current_of(who, attribute);
    int32_t shown = creature_suffer(who, attribute, damage);
    if (current_of(who, attribute) == before)
        return false;
    combat_event *event = show_happening(play, EVENT_DAMAGE, play->actor, play->source);
    event->element = element;
    event->attribute = attribute;
    event->amount = shown;
    event->left = current_of(who, attribute);
    return true;
}

static void regenerate(play *play, participant *who)
{
    const derived_values *values = &who->values;
    play->source = (event_source){SOURCE_REGEN, 0};
    const pack_rules *rules = &play->pack->rules;
    exchange alone = exchange_rolled(play, play->actor, play->actor);
    tick(play, ATTRIBUTE_HP, ELEMENT_NONE,
         saturate(-(int64_t)values->hp_regen - exchange_whole(&alone, rules->hp_regen, 0)));
    tick(play, ATTRIBUTE_SP, ELEMENT_NONE,
         saturate(-(int64_t)values->sp_regen - exchange_whole(&alone, rules->sp_regen, 0)));
    creature_gain_stamina(who, (int64_t)values->stamina_regen +
                                   exchange_whole(&alone, rules->stamina_regen, 0));

    for (int at = 0; at < who->property_count; at++) {
        const property_def *property = &play->pack->properties[who->properties[at].property];
        if (!amount_is_given(&property->damage))
            continue;
        play->source = (event_source){SOURCE_PROPERTY, who->properties[at].property};
        element element = property->damage_element;
        int64_t amount = (int64_t)amount_roll(&alone, &property->damage) *
                         (1 + who->properties[at].extra_stacks);
        tick(play, ATTRIBUTE_HP, element, after_resistance(who, element, saturate(amount)));
    }
}

/* A negative share is a loss, which floors like any other damage. */
static bool restore_share(play *play, const participant *who, attribute attribute, milli percent)
{
    int32_t maximum = maximum_of(who, attribute);
    return tick(play, attribute, ELEMENT_NONE,
                percent < 0 ? percent_of(maximum, -percent) : -percent_of(maximum, percent));
}

static void run_turn_statuses(play *play, participant *who)
{
    FOR_EACH_IN (at, who->lists[LIST_TURN]) {
        status_entry *entry = &who->statuses[at];
        const effect_def *effect = &play->pack->effects[entry->effect];
        play->source = status_source(entry);
        bool changed = restore_share(play, who, ATTRIBUTE_HP, effect->status.hp_percent);
        changed |= restore_share(play, who, ATTRIBUTE_SP, effect->status.sp_percent);
        if (changed)
            status_use(play, play->actor, entry);
    }
    status_spend_uses(play);
    if (who->ailment != PACK_NONE && who->hp > 0) {
        play->source = (event_source){SOURCE_AILMENT, who->ailment};
        tick(play, ATTRIBUTE_HP, ELEMENT_NONE,
             percent_of(who->hp, play->pack->ailments[who->ailment].hp_loss_percent));
    }
}

static bool ailment_lets_act(play *play, const participant *who)
{
    const ailment_def *ailment = &play->pack->ailments[who->ailment];
    play->source = (event_source){SOURCE_AILMENT, who->ailment};
    if (roll_chance(play, ailment->flee_chance, "flee roll ~, needs under ~")) {
        sides_remove(play, play->actor, OUT_FLED, play->source);
        return false;
    }
    if (roll_chance(play, ailment->skip_chance, "skip roll ~, needs under ~")) {
        show_alone(play, EVENT_SKIP, play->actor);
        return false;
    }
    return true;
}

static bool is_stunned(play *play, const participant *who)
{
    if (ailment_control_of(play->pack, who) != CONTROL_STUNNED)
        return false;
    play->source = (event_source){SOURCE_AILMENT, who->ailment};
    for (int at = 0; at < who->property_count; at++)
        if (play->pack->properties[who->properties[at].property].control == CONTROL_STUNNED)
            play->source = (event_source){SOURCE_PROPERTY, who->properties[at].property};
    show_alone(play, EVENT_SKIP, play->actor);
    return true;
}

bool upkeep_run(play *play)
{
    participant *who = participant_at(play, play->actor);
    play->source = (event_source){SOURCE_NONE, 0};
    play->target = NOBODY;
    TRACE(play, "starts its turn with # HP, # SP and # stamina", who->hp, who->sp, who->stamina);
    who->steady = who->guarding = false;
    cooldown_count_down(who);
    who->dice.rolls_used = 0;

    regenerate(play, who);
    if (who->hp > 0) {
        passive_count_down(play, play->actor);
        run_turn_statuses(play, who);
    }
    play->source = (event_source){SOURCE_NONE, 0};
    if (who->hp == 0) {
        aftermath_settle(play);
        return false;
    }
    buildup_decay(play, play->actor);
    if (who->down) {
        who->down = false;
        who->steady = true;
        show_alone(play, EVENT_GET_UP, play->actor);
        return false;
    }
    return (who->ailment == PACK_NONE || ailment_lets_act(play, who)) && !is_stunned(play, who);
}
