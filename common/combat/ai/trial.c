#include "common/combat/ai/trial.h"

#include "common/combat/ai/appraisal.h"
#include "common/combat/ai/lasting.h"
#include "common/combat/creature.h"

/* In thousandths of a turn. */
enum { LOOT_WORTH = 500, NEW_FORM_WORTH = 500 };

static void add_status_change(const survey *survey, appraisal *sum, const combat_event *event)
{
    const pack *pack = survey->play->pack;
    int target = (int)event->target;
    uint32_t index = event->status.index;
    if (event->change == STATUS_CURED) {
        if (participant_at(survey->play, target)->ailment == index)
            add_relief(survey, sum, target, MILLI);
    } else if (event->change == STATUS_ENDED) {
        if (event->status.kind == SOURCE_STATUS)
            sum->worth -= lasting_status_worth(survey, target, &pack->effects[index],
                                               pack->effects[index].status.turns);
    } else if (event->status.kind == SOURCE_AILMENT) {
        sum->worth +=
            lasting_ailment_worth(survey, target, (pack_index)index, pack->ailments[index].turns);
    } else if (event->status.kind == SOURCE_PROPERTY) {
        sum->worth += lasting_property_gain(survey, target, (pack_index)index);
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
        sum->worth -= ours * weighed(survey->standings[event->target].turn_worth,
                                     MILLI + survey->rounds_left);
    } else if (event->kind == EVENT_TRANSFORMED) {
        const participant *was = participant_at(survey->play, event->target);
        int64_t stronger =
            survey_strength(tried, who, NULL) - survey_strength(survey->play, was, NULL);
        sum->worth += ours * weighed(stronger, survey->rounds_left);
        if (who->creature != was->creature)
            sum->worth += weighed(survey->turn, NEW_FORM_WORTH);
    }
}

/* The trial's events go after the real ones, and are dropped. */
static bool try_once(const survey *survey, event_source source, aim aim, roll_script *rolls,
                     int64_t *worth)
{
    battle copy;
    battle_copy(&copy, survey->play->battle);
    play tried = *survey->play;
    tried.battle = &copy;
    tried.trial = true;
    combat_events *events = tried.events;
    uint32_t first_event = events->count;
    roll_script *real_rolls = events->script;
    void (*trace)(void *, const combat_trace *) = events->trace;
    events->script = rolls;
    events->trace = NULL;
    if (source.kind == SOURCE_SPELL)
        effects_cast(&tried, (pack_index)source.index, aim);
    else
        effects_use_item(&tried, (pack_index)source.index, aim);

    uint32_t end = events->count;
    bool failed = false;
    for (uint32_t at = first_event; at < end; at++)
        failed |= events->list[at].kind == EVENT_FIZZLE;
    appraisal sum = {0};
    for (uint32_t at = first_event; at < end && !failed; at++)
        if (events->list[at].target != NOBODY)
            add_event(survey, &sum, &tried, &events->list[at]);
    events->count = first_event;
    events->script = real_rolls;
    events->trace = trace;
    *worth += appraisal_total(survey, &sum);
    return !failed;
}

/* Middling rolls stand for dice. Only where a chance was rolled are low and high ones tried too. */
bool trial_appraise(const survey *survey, event_source tried, aim aim, int64_t *worth)
{
    static const milli quantiles[] = {500, 167, 833};
    int64_t sum = 0;
    int trials = 0;
    for (bool more = true; more; trials++) {
        roll_script rolls = {.quantile = quantiles[trials]};
        if (!try_once(survey, tried, aim, &rolls, &sum))
            return false;
        more = trials == 1 || (trials == 0 && rolls.used);
    }
    *worth = sum / trials;
    return true;
}
