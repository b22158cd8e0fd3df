#include "common/combat/ai/lasting.h"

#include "common/combat/ai/compare.h"
#include "common/combat/party/creature.h"
#include "common/combat/script/hook.h"
#include "common/combat/status/passive.h"

/* Turns what is good for the holder into what is good for the actor's side. */
static int64_t for_us(const survey *survey, int holder, int64_t worth)
{
    return is_ally(survey, holder) ? worth : -worth;
}

/* How many rounds, in thousandths, something will matter for. `lost` is what its countdown and the
 * battle's last round take from that. */
static int64_t rounds_covered(const survey *survey, int32_t turns, int64_t lost)
{
    int64_t rounds = survey->rounds_left;
    if (turns != PACK_PERMANENT)
        rounds = lesser(rounds, (int64_t)turns * MILLI);
    return greater(0, rounds - lost);
}

static bool filter_meets(const effect_def *effect, element_set elements)
{
    return !effect->status.elements || (effect->status.elements & elements);
}

int64_t lasting_incoming(const survey *survey, int holder, element_set filter)
{
    bool ours = is_ally(survey, holder);
    int64_t sum = 0;
    FOR_EACH_IN (other, ours ? survey->opponents : survey->allies) {
        const rating *rating = &survey->ratings[other];
        element_set met = filter ? rating->elements & filter : rating->elements;
        sum += portion(rating->turn_worth, count_in(met), count_in(rating->elements));
    }
    return portion(sum, 1, count_in(ours ? survey->allies : survey->opponents));
}

/* To the holder, for a change of HP in thousandths. */
static int64_t hp_worth(const survey *survey, int holder, int64_t change)
{
    const participant *who = participant_at(survey->play, holder);
    if (is_ally(survey, holder))
        return survey_hp_worth(survey, who, change);
    return clamp(change, -(int64_t)who->hp * MILLI,
                 (int64_t)(who->values.max_hp - who->hp) * MILLI);
}

/* In thousandths of each of the holder's turns. One that acts at random anyway has less to lose. */
static int64_t lost_to_control(const survey *survey, const participant *who,
                               ailment_control control)
{
    static const int64_t turns_lost[CONTROL_COUNT] = {
        [CONTROL_RANDOM] = 500,    [CONTROL_BERSERK] = 400,  [CONTROL_TURNCOAT] = 1800,
        [CONTROL_CONFUSED] = 1000, [CONTROL_CHARMED] = 1600, [CONTROL_STUNNED] = 1000};
    bool at_random = !has_seat(who) && survey->play->pack->creatures[who->creature].ai == AI_RANDOM;
    return at_random && control <= CONTROL_BERSERK ? 0 : turns_lost[control];
}

int64_t lasting_ailment_worth(const survey *survey, int holder, pack_index ailment, int32_t turns)
{
    const ailment_def *def = &survey->play->pack->ailments[ailment];
    const participant *who = participant_at(survey->play, holder);
    int64_t lost = likelihood(def->skip_chance) + 3 * likelihood(def->flee_chance) +
                   lost_to_control(survey, who, def->control);

    int64_t rounds = rounds_covered(survey, turns, MILLI);
    int64_t harm = weighed(survey->ratings[holder].turn_worth, lost);
    if (def->helpless)
        harm += lasting_incoming(survey, holder, 0) / 5;
    int64_t bled = weighed((int64_t)percent_of(who->hp, def->hp_loss_percent) * 700, rounds);
    return for_us(survey, holder, hp_worth(survey, holder, -bled) - weighed(harm, rounds));
}

static int64_t offense_per_turn(const survey *survey, int holder, const effect_def *effect)
{
    const status_def *status = &effect->status;
    const rating *rating = &survey->ratings[holder];
    if (!filter_meets(effect, rating->elements))
        return 0;
    const participant *who = participant_at(survey->play, holder);
    int64_t crits = likelihood((int64_t)who->values.crit + (int64_t)who->dice.stacks * MILLI);
    int64_t from_crits = portion(status->crit_multiplier - MILLI, 2 * crits, MILLI + crits);
    return weighed(rating->turn_worth, status->multiplier - MILLI + from_crits);
}

static int64_t defense_per_round(const survey *survey, int holder, const status_def *status)
{
    int64_t saved = MILLI - status->multiplier + 3 * likelihood(status->repel) / 2;
    saved += status->drain * 1500 + status->endure * 200 + status->steady * 100;
    if (status->ward.all || status->ward.listed.count)
        saved += 100;
    return weighed(lasting_incoming(survey, holder, status->elements), saved);
}

/* Most blows land anyway, so a better aim gains less than a worse one loses. */
static int64_t aim_per_round(const survey *survey, int holder, const effect_def *effect)
{
    const status_def *status = &effect->status;
    if (effect->ailments.all || effect->ailments.listed.count)
        return 0;
    int64_t hit = clamp(status->hit / 100, -MILLI, 400);
    int64_t evade = clamp(status->evade / 100, -400, MILLI);
    int64_t worth =
        weighed(lasting_incoming(survey, holder, status->elements), evade < 0 ? evade / 3 : evade);
    if (filter_meets(effect, survey->ratings[holder].elements))
        worth += weighed(survey->ratings[holder].turn_worth, hit > 0 ? hit / 3 : hit);
    return worth;
}

int64_t lasting_status_worth(const survey *survey, int holder, const effect_def *effect,
                             int32_t turns)
{
    const status_def *status = &effect->status;
    /* The countdown comes before the holder acts, so an attack status covers one turn less. */
    int64_t lost = effect->list == LIST_ATTACK ? MILLI : MILLI / 2;
    int64_t rounds = rounds_covered(survey, turns, lost);
    if (status->uses)
        rounds = lesser(rounds, (int64_t)status->uses * MILLI);

    int64_t worth = 0;
    if (effect->list == LIST_ATTACK) {
        worth = weighed(offense_per_turn(survey, holder, effect), rounds);
    } else if (effect->list == LIST_DEFENSE) {
        worth = weighed(defense_per_round(survey, holder, status), rounds);
    } else if (effect->list == LIST_HIT) {
        worth = weighed(aim_per_round(survey, holder, effect), rounds);
    } else {
        int32_t max_hp = participant_at(survey->play, holder)->values.max_hp;
        worth = hp_worth(survey, holder, percent_of(max_hp, status->hp_percent) * rounds);
    }
    /* A gain that lies ahead is less sure than damage now. */
    return for_us(survey, holder, weighed(worth, 850));
}

/* Standing in for others is worth as much as the holder is better off than the worst of them. */
static int64_t cover_per_round(const survey *survey, int holder)
{
    int64_t own = 0, least = MILLI;
    FOR_EACH_IN (index, is_ally(survey, holder) ? survey->allies : survey->opponents) {
        const participant *who = participant_at(survey->play, index);
        int64_t filled = portion(who->hp, MILLI, who->values.max_hp);
        least = lesser(least, filled);
        own = index == holder ? filled : own;
    }
    return weighed(survey->turn, 2 * (own - least));
}

/* What a script will do later cannot be tried now, so the property's type speaks for it. */
static int64_t script_per_round(const survey *survey, int holder, const property_def *def)
{
    if (hook_exists(survey->play->pack, def->script, HOOK_RETARGET))
        return cover_per_round(survey, holder);
    return def->type == PROPERTY_DEBUFF ? -survey->turn / 2 : survey->turn / 2;
}

static int64_t property_worth(const survey *survey, int holder, pack_index property, int32_t turns)
{
    const property_def *def = &survey->play->pack->properties[property];
    const participant *who = participant_at(survey->play, holder);
    int64_t rounds = rounds_covered(survey, turns, def->ends == ENDS_AT_TURN_END ? 0 : MILLI / 2);
    if (def->break_chance)
        rounds = lesser(rounds, portion(MILLI, MILLI, likelihood(def->break_chance)));
    comparison change = compare_with_property(survey->play, holder, property);
    int64_t per_round =
        weighed(survey->ratings[holder].turn_worth,
                clamp(change.stronger, -MILLI, MILLI) -
                    lost_to_control(survey, who, def->control)) +
        weighed(lasting_incoming(survey, holder, 0), clamp(change.safer, -MILLI, MILLI));
    if (def->script)
        per_round += script_per_round(survey, holder, def);

    exchange alone = exchange_expected(survey->play->battle, who, who);
    int64_t hp = change.hp_regen - portion(amount_expected(&alone, &def->damage),
                                           resistance_of(who, def->damage_element), 100);
    int64_t worth = weighed(per_round, rounds) + hp_worth(survey, holder, weighed(hp, rounds));
    /* Richer rewards win no battle: they are for a turn with little else to do. */
    if (has_seat(who) && def->modifiers.reward_bonus > 0 && rounds > 0)
        worth += survey->turn / 2;
    return for_us(survey, holder, worth);
}

int64_t lasting_status_gain(const survey *survey, int holder, const effect_def *effect)
{
    const participant *who = participant_at(survey->play, holder);
    int held = status_find(survey->play->pack, who, effect);
    int64_t worth = lasting_status_worth(survey, holder, effect, effect->status.turns);
    if (held == NOBODY)
        return worth;
    int32_t turns = who->statuses[held].turns;
    return turns == 1 ? worth - lasting_status_worth(survey, holder, effect, turns) : 0;
}

int64_t lasting_property_gain(const survey *survey, int holder, pack_index property, int32_t turns)
{
    const participant *who = participant_at(survey->play, holder);
    const property_def *def = &survey->play->pack->properties[property];
    int held = property_find(who, property);
    if (held != NOBODY && who->properties[held].extra_stacks + 1 >= def->max_stacks)
        return 0;
    return property_worth(survey, holder, property, turns ? turns : def->duration);
}

int64_t lasting_property_loss(const survey *survey, int holder, pack_index property)
{
    const participant *who = participant_at(survey->play, holder);
    int held = property_find(who, property);
    return held == NOBODY ? 0
                          : -property_worth(survey, holder, property, who->properties[held].turns);
}
