#include "common/combat/ai/appraisal.h"

#include "common/combat/ai/lasting.h"
#include "common/combat/party/creature.h"

/* In thousandths: of a turn, or of a bar. */
enum { REVIVAL = 2500, URGENCY = 1200, LOW_BAR = 400, LEAST_USEFUL_HEAL = 20 };

void add_harm(appraisal *sum, int target, int64_t amount, int64_t lands)
{
    if (!sum->lands[target] && lands == MILLI) {
        sum->lands[target] = MILLI;
        sum->harm[target] = weighed(amount, MILLI);
        return;
    }
    int64_t expected = weighed(sum->harm[target], sum->lands[target]) + weighed(amount, lands);
    sum->lands[target] = (int16_t)greater(sum->lands[target], lands);
    sum->harm[target] = portion(expected, MILLI, sum->lands[target]);
}

/* Dice scatter, so the chance of a kill rises from none at 80 % of the HP to certain at 120 %. */
int64_t kill_likelihood(const survey *survey, const appraisal *sum, int target)
{
    int64_t hp = participant_at(survey->play, target)->hp;
    if (has_bit(sum->endures, target))
        return 0;
    return clamp((portion(sum->harm[target], 1, hp) - 800) * 5 / 2, 0, MILLI);
}

int64_t pool_worth(const survey *survey, int target, attribute pool, int64_t change)
{
    const participant *who = participant_at(survey->play, target);
    int64_t low = (int64_t)maximum_of(who, pool) * LOW_BAR,
            before = (int64_t)current_of(who, pool) * MILLI;
    int64_t moved = clamp(before + change, 0, low) - lesser(before, low);
    int64_t worth = weighed(survey->ratings[target].turn_worth, portion(moved, MILLI, low));
    worth = portion(worth, survey->rounds_left, 4 * (int64_t)MILLI);
    return is_ally(survey, target) ? worth : -worth / 2;
}

void add_forecast(const survey *survey, appraisal *sum, int target, attribute attribute,
                  forecast forecast, int64_t chance)
{
    const play *play = survey->play;
    int64_t lands = weighed(forecast.lands, chance);
    if (attribute != ATTRIBUTE_HP) {
        sum->worth += weighed(pool_worth(survey, target, attribute, -forecast.amount), lands);
        return;
    }
    add_harm(sum, target, forecast.amount, lands);
    if (forecast.endured)
        sum->endures |= only(target);
    if (forecast.knocks_down)
        sum->downs[target] = (int16_t)greater(sum->downs[target], lands);
    if (forecast.backlash > 0)
        add_harm(sum, play->actor, forecast.backlash, chance);
}

void add_healing(const survey *survey, appraisal *sum, int target, attribute attribute,
                 int64_t amount, int64_t chance)
{
    const play *play = survey->play;
    const participant *who = participant_at(play, target);
    if (attribute != ATTRIBUTE_HP) {
        sum->worth += weighed(pool_worth(survey, target, attribute, amount), chance);
        return;
    }
    add_harm(sum, target, -amount, chance);
    int64_t max_hp = who->values.max_hp;
    sum->urgent |= is_ally(survey, target) && chance > MILLI / 2 &&
                   (int64_t)who->hp * MILLI < max_hp * LOW_BAR &&
                   amount >= max_hp * LEAST_USEFUL_HEAL;
}

void add_relief(const survey *survey, appraisal *sum, int target, int64_t chance)
{
    const participant *who = participant_at(survey->play, target);
    sum->urgent |= is_ally(survey, target) && who->ailment_turns != 1;
    sum->worth +=
        weighed(-lasting_ailment_worth(survey, target, who->ailment, who->ailment_turns), chance);
}

void add_revival(const survey *survey, appraisal *sum, int64_t filled, int64_t chance)
{
    sum->urgent = true;
    sum->worth += weighed(weighed(survey->turn, REVIVAL + 2 * filled), chance);
}

/* Damage is worth more on an opponent that is dangerous for the HP that it has left, as that is
 * the quickest way to take blows out of the battle. */
static int64_t opponent_harm_worth(const survey *survey, const appraisal *sum, int target)
{
    const participant *who = participant_at(survey->play, target);
    int64_t hp = (int64_t)who->hp * MILLI, turn_worth = survey->ratings[target].turn_worth;
    if (sum->harm[target] < 0)
        return weighed(sum->harm[target], sum->lands[target]);
    int64_t dealt = lesser(sum->harm[target], hp), kills = kill_likelihood(survey, sum, target);
    int64_t worth =
        dealt + weighed(turn_worth / 2, portion(dealt, MILLI, hp)) + weighed(turn_worth, kills);
    return weighed(worth, sum->lands[target]) +
           weighed(weighed(turn_worth, MILLI - kills), sum->downs[target]);
}

int64_t appraisal_total(const survey *survey, const appraisal *sum)
{
    const play *play = survey->play;
    int64_t worth = sum->worth, none_down = MILLI, all_fall = MILLI;
    FOR_EACH_IN (ally, survey->allies) {
        if (sum->lands[ally])
            worth += weighed(survey_hp_worth(survey, participant_at(play, ally), -sum->harm[ally]),
                             sum->lands[ally]);
        if (sum->downs[ally])
            worth -= weighed(survey->ratings[ally].turn_worth, sum->downs[ally]);
    }
    FOR_EACH_IN (opponent, survey->opponents) {
        if (!sum->lands[opponent]) {
            all_fall = 0;
            continue;
        }
        worth += opponent_harm_worth(survey, sum, opponent);
        none_down = weighed(none_down, MILLI - sum->downs[opponent]);
        all_fall = weighed(all_fall,
                           weighed(sum->lands[opponent], kill_likelihood(survey, sum, opponent)));
    }
    if (play->battle->once_more_count < COMBAT_MAX_ONCE_MORE)
        worth += weighed(survey->turn, MILLI - none_down);
    if (sum->urgent)
        worth += weighed(survey->turn, URGENCY);
    return worth + weighed(5 * survey->turn, all_fall);
}
