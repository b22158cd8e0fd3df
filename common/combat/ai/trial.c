#include "common/combat/ai/trial.h"

#include "common/combat/ai/appraisal.h"
#include "common/combat/ai/lasting.h"
#include "common/combat/choice/action.h"
#include "common/combat/script/hook.h"
#include "common/combat/status/ailment.h"
#include "common/combat/turn/order.h"
#include "common/combat/turn/sides.h"

/* In thousandths of a turn. */
enum { LOOT_WORTH = 500, NEW_FORM_WORTH = 500 };

static void add_status_change(const survey *survey, appraisal *sum, const combat_event *event)
{
    const pack *pack = survey->play->pack;
    int target = (int)event->target;
    uint32_t index = event->status.index;
    if (event->change == STATUS_CURED) {
        if (event->status.kind == SOURCE_PROPERTY)
            sum->worth += lasting_property_loss(survey, target, (pack_index)index);
        else if (participant_at(survey->play, target)->ailment == index)
            add_relief(survey, sum, target, MILLI);
    } else if (event->change == STATUS_ENDED) {
        if (event->status.kind == SOURCE_STATUS)
            sum->worth -= lasting_status_worth(survey, target, &pack->effects[index],
                                               pack->effects[index].status.turns);
    } else if (event->status.kind == SOURCE_AILMENT) {
        sum->worth +=
            lasting_ailment_worth(survey, target, (pack_index)index, pack->ailments[index].turns);
    } else if (event->status.kind == SOURCE_PROPERTY) {
        sum->worth += lasting_property_gain(survey, target, (pack_index)index, 0);
    } else {
        sum->worth += lasting_status_gain(survey, target, &pack->effects[index]);
    }
}

static void add_change_of_bar(const survey *survey, appraisal *sum, const combat_event *event)
{
    int64_t amount = (int64_t)event->amount * MILLI;
    if (amount < 0)
        add_healing(survey, sum, event->target, event->attribute, -amount, MILLI);
    else
        add_forecast(survey, sum, event->target, event->attribute,
                     (forecast){.lands = MILLI, .amount = amount, .knocks_down = event->down},
                     MILLI);
}

static void add_event(const survey *survey, appraisal *sum, const play *tried,
                      const combat_event *event)
{
    const participant *who = participant_at(tried, event->target);
    int64_t ours = who->in_party == participant_at(tried, survey->play->actor)->in_party ? 1 : -1;
    if (event->kind == EVENT_SUMMONED) {
        sum->worth += ours * weighed(lesser(survey_strength(tried, who, NULL), survey->turn) +
                                         survey->turn / 2,
                                     survey->rounds_left);
    } else if (event->kind == EVENT_REVIVED) {
        add_revival(survey, sum, portion(event->left, MILLI, who->values.max_hp), ours * MILLI);
    } else if (event->kind == EVENT_LOOT) {
        sum->worth += ours * weighed(survey->turn, who->in_party ? LOOT_WORTH : -LOOT_WORTH);
    } else if (!has_bit(survey->allies | survey->opponents, event->target)) {
        return;
    } else if (event->kind == EVENT_DAMAGE) {
        add_change_of_bar(survey, sum, event);
    } else if (event->kind == EVENT_STATUS) {
        add_status_change(survey, sum, event);
    } else if (event->kind == EVENT_FLED) {
        sum->worth -=
            ours * weighed(survey->ratings[event->target].turn_worth, MILLI + survey->rounds_left);
    } else if (event->kind == EVENT_TRANSFORMED) {
        const participant *was = participant_at(survey->play, event->target);
        int64_t stronger =
            survey_strength(tried, who, NULL) - survey_strength(survey->play, was, NULL);
        sum->worth += ours * weighed(stronger, survey->rounds_left);
        if (who->creature != was->creature)
            sum->worth += weighed(survey->turn, NEW_FORM_WORTH);
    }
}

/* A copy of the battle in play. Its events go after the real ones, and are dropped at its end. */
typedef struct trial {
    battle copy;
    play play;
    uint32_t first_event;
    roll_script *real_rolls;
    void (*real_trace)(void *context, const combat_trace *trace);
} trial;

static void begin_trial(trial *trial, const play *real, roll_script *rolls)
{
    combat_events *events = real->events;
    battle_copy(&trial->copy, real->battle);
    trial->play = *real;
    trial->play.battle = &trial->copy;
    trial->play.trial = true;
    trial->first_event = events->count;
    trial->real_rolls = events->script;
    trial->real_trace = events->trace;
    events->script = rolls;
    events->trace = NULL;
}

static void end_trial(const trial *trial)
{
    combat_events *events = trial->play.events;
    events->count = trial->first_event;
    events->script = trial->real_rolls;
    events->trace = trial->real_trace;
}

static bool try_once(const survey *survey, event_source source, aim aim, roll_script *rolls,
                     int64_t *worth)
{
    trial trial;
    begin_trial(&trial, survey->play, rolls);
    if (source.kind == SOURCE_SPELL)
        effects_cast(&trial.play, (pack_index)source.index, aim);
    else if (source.kind == SOURCE_ATTACK)
        effects_attack(&trial.play, first_in(aim.targets), false);
    else
        effects_use_item(&trial.play, (pack_index)source.index, aim);

    const combat_events *events = trial.play.events;
    bool failed = false;
    for (uint32_t at = trial.first_event; at < events->count; at++)
        failed |= events->list[at].kind == EVENT_FIZZLE;
    appraisal sum = {0};
    for (uint32_t at = trial.first_event; at < events->count && !failed; at++)
        if (events->list[at].target != NOBODY)
            add_event(survey, &sum, &trial.play, &events->list[at]);
    end_trial(&trial);
    *worth += appraisal_total(survey, &sum);
    return !failed;
}

/* Middling rolls stand for dice. Only if that leaves doubt are low and high ones tried too. */
bool trial_appraise(const survey *survey, event_source tried, aim aim, int64_t *worth)
{
    static const milli quantiles[] = {QUANTILE_MIDDLE, QUANTILE_LOW, QUANTILE_HIGH};
    int64_t sum = 0;
    int trials = 0;
    for (bool more = true; more; trials++) {
        roll_script rolls = {.quantile = quantiles[trials]};
        if (!try_once(survey, tried, aim, &rolls, &sum))
            return false;
        more = (trials == 1 || (trials == 0 && rolls.in_doubt)) &&
               !meter_is_spent(&survey->play->events->script_work);
    }
    *worth = sum / trials;
    return true;
}

/* Plays the foe's next choice, aimed at `victim` if it leaves that open. False if it names none. */
static bool try_next_turn(play *tried, int foe, int victim, threat *threat)
{
    battle *battle = tried->battle;
    participant *who = participant_at(tried, foe);
    battle->round += !order_is_still_to_come(battle, foe);
    tried->actor = foe;
    hook_call call = {.kind = HOOK_CHOOSE, .holder = foe};
    if (!hook_run(tried, (event_source){SOURCE_CREATURE, who->creature}, &call) || !call.chose)
        return false;
    target_scope scope = action_scope(tried->pack, &call.choice);
    if (call.choice.kind == INPUT_PASS || (scope != TARGET_ONE_ENEMY && scope_needs_pick(scope)))
        return true;
    if (scope == TARGET_ONE_ENEMY && call.choice.target == NOBODY) {
        call.choice.target = victim;
        threat->chance = portion(MILLI, 1, count_in(opponents_of(battle, foe)));
    }
    action_resolve(tried, call.choice);
    return true;
}

bool trial_foresee(const play *play, int foe, threat *threat)
{
    const participant *who = participant_at(play, foe);
    if (!hook_exists(play->pack, play->pack->creatures[who->creature].script, HOOK_CHOOSE) ||
        ailment_control_of(play->pack, who) != CONTROL_NONE)
        return false;
    trial trial;
    roll_script rolls = {.quantile = QUANTILE_MIDDLE};
    begin_trial(&trial, play, &rolls);
    *threat = (struct threat){.chance = MILLI};
    bool is_known = try_next_turn(&trial.play, foe, play->actor, threat);
    for (uint32_t at = trial.first_event; at < play->events->count; at++) {
        const combat_event *event = &play->events->list[at];
        if (event->kind == EVENT_DAMAGE && event->target == play->actor &&
            event->attribute == ATTRIBUTE_HP) {
            threat->amount += (int64_t)event->amount * MILLI;
            threat->knocks_down |= event->down;
        }
    }
    end_trial(&trial);
    return is_known;
}
