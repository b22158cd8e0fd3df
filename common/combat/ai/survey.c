#include "common/combat/ai/survey.h"

#include "common/combat/choice/cost.h"
#include "common/combat/effect/attack.h"
#include "common/combat/effect/delivery.h"
#include "common/combat/party/spellbook.h"
#include "common/combat/turn/sides.h"

enum {
    HORIZON_ROUNDS = 6,
    /* An opposing round counts for a little less than one's own: only damage wins. */
    OPPOSING_ROUND_SHARE = 700,
};

/* One way to deal damage. */
typedef struct means {
    int64_t on_one;
    int targets;
    element_set elements;
} means;

/* Its strength alone, or with `meets_defenses` what the target can expect to lose to it. */
static int64_t force_of(const play *play, const exchange *exchange, const part *part,
                        bool meets_defenses)
{
    if (!meets_defenses)
        return forecast_strength(play, exchange, part);
    forecast expected = forecast_part(play, exchange, part);
    return weighed(expected.amount, expected.lands);
}

static means means_of_spell(const play *play, exchange exchange, const spell_def *spell,
                            int opponents, bool meets_defenses)
{
    means result = {.targets = spell->target == TARGET_ALL_ENEMY ? opponents : 1};
    if (!scope_is_hostile(spell->target))
        return result;
    exchange.delivery = spell->delivery.is_plain ? NULL : &spell->delivery;
    for (uint32_t at = 0; at < spell->effects.count; at++) {
        const effect_def *effect = &play->pack->effects[spell->effects.first + at];
        if (effect->kind != EFFECT_DAMAGE || !amount_is_given(&effect->amount) ||
            effect->on_caster || effect->attribute != ATTRIBUTE_HP ||
            effect->if_ailment != PACK_NONE)
            continue;
        part part = part_of_effect(&exchange, effect);
        int64_t force = force_of(play, &exchange, &part, meets_defenses);
        result.on_one += meets_defenses ? force : weighed(force, likelihood(effect->hit_chance));
        result.elements |= 1U << part.def.element;
    }
    if (exchange.delivery && result.on_one)
        result.on_one = weighed(result.on_one,
                                delivery_repeats(&exchange) *
                                    (meets_defenses ? forecast_delivery(play, &exchange) : MILLI));
    return result;
}

static means means_of_attack(const play *play, exchange exchange, bool meets_defenses)
{
    const pack *pack = play->pack;
    if (pack->rules.attack != PACK_NONE)
        return means_of_spell(play, exchange, &pack->spells[pack->rules.attack], 1, meets_defenses);
    attack_choices choices;
    attack_list_choices(pack, exchange.caster, &choices);
    int64_t total = 0;
    for (int at = 0; at < choices.count; at++)
        total += choices.weights[at];
    means result = {.targets = 1};
    for (int at = 0; at < choices.count; at++) {
        for (int which = 0; which < 2 && choices.weights[at]; which++) {
            if (!amount_is_given(&choices.attacks[at].parts[which].amount))
                continue;
            part part = part_of_attack(&exchange, choices.weapon, &choices.attacks[at], which);
            result.on_one += portion(force_of(play, &exchange, &part, meets_defenses),
                                     choices.weights[at], total);
            result.elements |= 1U << part.def.element;
        }
    }
    return result;
}

static exchange against_any(const play *play, const participant *who)
{
    return exchange_expected(play->battle, who, sides_first_opponent(play->battle, who));
}

int64_t survey_strength(const play *play, const participant *who, const spell_def *spell)
{
    exchange exchange = against_any(play, who);
    return (spell ? means_of_spell(play, exchange, spell, 1, false)
                  : means_of_attack(play, exchange, false))
        .on_one;
}

static bool is_at_hand(const battle *battle, const participant *who, const spell_def *spell)
{
    return cost_is_affordable(battle, who, spell) &&
           formula_holds(battle, who, spell->delivery.usable);
}

int64_t survey_best_blow(const play *outer, int caster, int target)
{
    play play = *outer;
    play.actor = caster;
    exchange exchange = exchange_expected(play.battle, participant_at(&play, caster),
                                          participant_at(&play, target));
    int64_t best = means_of_attack(&play, exchange, true).on_one;
    spellbook book = spellbook_of(play.battle, exchange.caster);
    FOR_EACH_CASTABLE (at, spell, &book)
        if (scope_is_hostile(spell->target) && is_at_hand(play.battle, exchange.caster, spell))
            best = greater(best, means_of_spell(&play, exchange, spell, 1, true).on_one);
    return best;
}

bool survey_mends(const pack *pack, const spell_def *spell)
{
    for (uint32_t at = 0; at < spell->effects.count; at++) {
        effect_kind kind = pack->effects[spell->effects.first + at].kind;
        if (kind == EFFECT_HEAL || kind == EFFECT_REVIVE)
            return true;
    }
    return false;
}

/* A participant's means so far: the best in `best`, and their weighted sum. */
typedef struct arsenal {
    int64_t most_hp, weighted, weights;
    element_set elements;
    rating best;
} arsenal;

static void add_means(arsenal *all, means means, int64_t weight)
{
    int64_t power = lesser(means.on_one, all->most_hp) * means.targets;
    if (power > all->best.power) {
        all->best.power = power;
        all->best.elements = means.elements;
    }
    all->best.hardest_hit = greater(all->best.hardest_hit, means.on_one);
    all->elements |= means.elements;
    all->weighted += weighed(power, weight);
    all->weights += weight;
}

/* A foe that picks at random deals the weighted mean of its means; anyone else deals the best.
 * This is the tactician's hot path: with its callees inlined, a part is never built in memory. */
__attribute__((flatten)) static rating rating_of(const play *play, int index)
{
    const participant *who = participant_at(play, index);
    const creature_def *creature = &play->pack->creatures[who->creature];
    participant_set opponents = opponents_of(play->battle, index);
    arsenal all = {0};
    FOR_EACH_IN (other, opponents)
        all.most_hp = greater(all.most_hp, (int64_t)participant_at(play, other)->hp * MILLI);

    bool picks_at_random = !has_seat(who) && creature->ai == AI_RANDOM;
    int targets = count_in(opponents);
    exchange exchange = against_any(play, who);
    spellbook book = spellbook_of(play->battle, who);
    add_means(&all, means_of_attack(play, exchange, false), creature->attack_weight);
    FOR_EACH_CASTABLE (at, spell, &book)
        if ((picks_at_random || scope_is_hostile(spell->target)) &&
            is_at_hand(play->battle, who, spell))
            add_means(&all, means_of_spell(play, exchange, spell, targets, false),
                      spellbook_entry(&book, at).weight);
    rating result = all.best;
    if (picks_at_random) {
        result.power = portion(all.weighted, MILLI, all.weights);
        result.elements = all.elements;
    }
    result.power = greater(result.power, MILLI);
    return result;
}

void survey_take(const play *play, survey *survey)
{
    *survey = (struct survey){.play = play,
                              .allies = allies_of(play->battle, play->actor),
                              .opponents = opponents_of(play->battle, play->actor)};
    rating *ratings = survey->ratings;
    int64_t their_round = 0, their_hp = 0;
    FOR_EACH_IN (ally, survey->allies) {
        ratings[ally] = rating_of(play, ally);
        ratings[ally].turn_worth = ratings[ally].power;
        survey->our_round += ratings[ally].power;
    }
    FOR_EACH_IN (opponent, survey->opponents) {
        ratings[opponent] = rating_of(play, opponent);
        their_round += ratings[opponent].power;
        their_hp += (int64_t)participant_at(play, opponent)->hp * MILLI;
        survey->hardest_hit = greater(survey->hardest_hit, ratings[opponent].hardest_hit);
    }
    FOR_EACH_IN (opponent, survey->opponents) {
        int64_t share = portion(ratings[opponent].power, OPPOSING_ROUND_SHARE, their_round);
        ratings[opponent].turn_worth = weighed(survey->our_round, share);
    }
    survey->turn = greater(ratings[play->actor].power,
                           portion(survey->our_round, 1, count_in(survey->allies)));
    /* Misses and turns spent otherwise make a battle a third longer than its damage suggests. */
    survey->rounds_left = lesser(portion(their_hp, 4 * MILLI / 3, survey->our_round),
                                 (int64_t)HORIZON_ROUNDS * MILLI);
}

/* The worth of a bar filled to this many thousandths, in thousandths of a turn. */
static int64_t bar_worth(int64_t filled)
{
    static const struct {
        int64_t up_to, turns_per_bar;
    } bands[] = {{300, 7000}, {550, 3500}, {800, 1200}, {1000, 400}};
    int64_t worth = 0, from = 0;
    for (size_t at = 0; at < sizeof bands / sizeof *bands && filled > from; at++) {
        worth += (lesser(filled, bands[at].up_to) - from) * bands[at].turns_per_bar / MILLI;
        from = bands[at].up_to;
    }
    return worth;
}

int64_t survey_hp_worth(const survey *survey, const participant *ally, int64_t change)
{
    int64_t max_hp = ally->values.max_hp, before = (int64_t)ally->hp * MILLI;
    int64_t after = clamp(before + change, 0, max_hp * MILLI);
    int64_t turns = bar_worth(after / max_hp) - bar_worth(before / max_hp);
    /* Crossing the line below which one blow could be the last. */
    turns += 600 * (int64_t)((after > survey->hardest_hit) - (before > survey->hardest_hit));
    if (after == 0 && before > 0)
        turns -= 3 * (int64_t)MILLI;
    int64_t worth = weighed(survey->turn, turns);
    return change < 0 ? lesser(worth, -1) : worth;
}
