#include "common/combat/ai/tactician.h"

#include "common/combat/ai/appraise.h"
#include "common/combat/ai/trial.h"
#include "common/combat/choice/cost.h"
#include "common/combat/choice/teamwork.h"
#include "common/combat/party/spellbook.h"
#include "common/combat/script/hook.h"
#include "common/combat/status/passive.h"
#include "common/combat/turn/sides.h"

typedef struct best_choice {
    choice choice;
    int64_t worth;
} best_choice;

static void consider(best_choice *best, choice choice, int64_t worth)
{
    if (worth > best->worth)
        *best = (best_choice){choice, worth};
}

/* Whom to try: everyone who may be picked, or just once if there is no pick. */
static participant_set picks_for(const play *play, target_scope scope)
{
    participant_set reach = sides_in_scope(play->battle, play->actor, scope, false);
    return scope_needs_pick(scope) || !reach ? reach : only(play->actor);
}

static bool has_guard_with_uses(const participant *who)
{
    FOR_EACH_IN (at, who->lists[LIST_DEFENSE])
        if (who->statuses[at].uses && who->statuses[at].turns == PACK_PERMANENT)
            return true;
    return false;
}

static void consider_attack(const survey *survey, best_choice *best)
{
    const play *play = survey->play;
    FOR_EACH_IN (target, survey->opponents) {
        int64_t worth = appraise_attack(survey, target);
        /* Waiting never ends a guard that only use wears out, so that is worth a bruise. */
        if (worth < 0 && worth > -3 * survey->turn &&
            has_guard_with_uses(participant_at(play, target)))
            worth = 0;
        consider(best, (choice){INPUT_ATTACK, PACK_NONE, target, false}, worth);
    }
}

/* The SP that a healer keeps back: enough for the dearest healing that it can now afford. */
static int32_t sp_reserve(const spellbook *book)
{
    int64_t reserve = 0;
    FOR_EACH_CASTABLE (at, spell, book) {
        int32_t cost = cost_in_sp(book->battle, book->who, spell);
        if (cost <= book->who->sp && survey_mends(book->battle->pack, spell))
            reserve = greater(reserve, cost);
    }
    return (int32_t)reserve;
}

/* SP comes back between battles, so it is dear only as far as this one could use it up. */
static int64_t price_of_spell(const survey *survey, const spell_def *spell, int32_t reserve)
{
    const play *play = survey->play;
    const participant *who = participant_at(play, play->actor);
    int64_t own_turn = survey->ratings[play->actor].turn_worth;
    int32_t sp = cost_in_sp(play->battle, who, spell);
    int64_t share =
        portion(sp, MILLI, who->sp) + portion(spell->stamina_cost, MILLI / 4, who->stamina);
    int64_t price = weighed(own_turn, weighed(share, survey->rounds_left) / 10);
    if (sp && who->sp - sp < reserve && !survey_mends(play->pack, spell))
        price += weighed(survey->turn, survey->rounds_left / 10);
    return price - survey_hp_worth(survey, who, -(int64_t)cost_in_hp(who, spell) * MILLI);
}

/* False if its script failed, which then is not tried on other targets. Once the work for thinking
 * is spent, only its list of effects counts. */
static bool appraise_choice(const survey *survey, choice choice, int64_t *worth)
{
    const play *play = survey->play;
    const pack *pack = play->pack;
    const spell_def *spell = choice.kind == INPUT_SPELL ? &pack->spells[choice.entry] : NULL;
    const item_def *item = spell ? NULL : &pack->items[choice.entry];
    aim aim = effects_aim(play->battle, play->actor, spell ? spell->target : item->target,
                          choice.target, false);
    if (hook_exists(pack, spell ? spell->script : item->script, HOOK_ACTIVATE) &&
        !meter_is_spent(&play->events->script_work))
        return trial_appraise(
            survey, (event_source){spell ? SOURCE_SPELL : SOURCE_ITEM, choice.entry}, aim, worth);
    *worth = spell ? appraise_spell(survey, spell, aim) : appraise_item(survey, item, aim);
    return true;
}

static void consider_spells(const survey *survey, best_choice *best)
{
    const play *play = survey->play;
    const pack *pack = play->pack;
    spellbook book = spellbook_of(play->battle, participant_at(play, play->actor));
    int32_t reserve = sp_reserve(&book);
    FOR_EACH_CASTABLE (at, spell, &book) {
        if (action_check_spell(play->battle, spell, &play->events->script_work) != COMBAT_OK)
            continue;
        int64_t price = price_of_spell(survey, spell, reserve), worth = 0;
        FOR_EACH_IN (target, picks_for(play, spell->target)) {
            choice choice = {INPUT_SPELL, (pack_index)(spell - pack->spells), target, false};
            if (!appraise_choice(survey, choice, &worth))
                break;
            if (worth > 0)
                consider(best, choice, worth - price);
        }
    }
}

/* An item is gone for good, so it must beat a spell that does the same, and a rare one by far. */
static int64_t price_of_item(const survey *survey, const item_def *item)
{
    static const int64_t turns[] = {[RARITY_COMMON] = 250,
                                    [RARITY_UNCOMMON] = 400,
                                    [RARITY_RARE] = 800,
                                    [RARITY_EPIC] = 1200,
                                    [RARITY_LEGENDARY] = 1600};
    bool thrown = scope_is_hostile(item->target);
    return weighed(survey->turn, turns[item->rarity] + (thrown ? 500 : 0));
}

static void consider_items(const survey *survey, bool stands_in, best_choice *best)
{
    const play *play = survey->play;
    const bag *bag = &play->battle->bag;
    for (int at = 0; at < bag->kinds; at++) {
        const item_def *item = &play->pack->items[bag->entries[at].item];
        if (item->type != ITEM_CONSUMABLE || (stands_in && item->rarity >= RARITY_RARE) ||
            !action_allows_item(play->battle, item, &play->events->script_work))
            continue;
        int64_t worth = 0;
        FOR_EACH_IN (target, picks_for(play, item->target)) {
            choice choice = {INPUT_ITEM, bag->entries[at].item, target, false};
            if (!appraise_choice(survey, choice, &worth))
                break;
            consider(best, choice, worth - price_of_item(survey, item));
        }
    }
}

/* Of all but the guard and the baton. */
static best_choice best_action(const survey *survey, bool stands_in)
{
    const play *play = survey->play;
    /* Just below nothing, so that it passes only if everything else would do harm. */
    best_choice best = {{INPUT_PASS, PACK_NONE, NOBODY, false}, -1};
    consider_attack(survey, &best);
    consider_spells(survey, &best);
    if (!has_seat(participant_at(play, play->actor)))
        return best;
    consider_items(survey, stands_in, &best);
    if (teamwork_check(play->battle, INPUT_ALL_OUT) == COMBAT_OK)
        consider(&best, (choice){INPUT_ALL_OUT, PACK_NONE, NOBODY, false},
                 appraise_all_out(survey));
    return best;
}

/* The best that an ally could do with it, and a third more for the once mores that may follow,
 * since they keep the bonus and reach weaknesses that the passer cannot. */
static int64_t baton_worth(const play *play, int ally, bool stands_in)
{
    battle copy;
    battle_copy(&copy, play->battle);
    teamwork_hand_over(&copy, ally);
    struct play handed = *play;
    handed.battle = &copy;
    handed.actor = ally;
    survey survey;
    survey_take(&handed, &survey);
    return weighed(best_action(&survey, stands_in).worth, 4 * MILLI / 3);
}

/* A person who can take the baton always gets it: the best moments are theirs to play. */
static void consider_baton(const play *play, bool stands_in, unsigned people, best_choice *best)
{
    participant_set allies = teamwork_baton_targets(play->battle), persons = 0;
    FOR_EACH_IN (ally, allies)
        if (has_bit(people, participant_at(play, ally)->seat))
            persons |= only(ally);
    if (persons)
        best->worth = INT64_MIN;
    FOR_EACH_IN (ally, persons ? persons : allies)
        consider(best, (choice){INPUT_BATON, PACK_NONE, ally, false},
                 baton_worth(play, ally, stands_in));
}

choice tactician_choose(play *play, bool stands_in, unsigned people)
{
    play->forecasting = true;
    survey survey;
    survey_take(play, &survey);
    best_choice best = best_action(&survey, stands_in);
    bool is_hero = has_seat(participant_at(play, play->actor));
    if (is_hero && teamwork_check(play->battle, INPUT_GUARD) == COMBAT_OK)
        consider(&best, (choice){INPUT_GUARD, PACK_NONE, NOBODY, false}, appraise_guard(&survey));
    if (is_hero && teamwork_check(play->battle, INPUT_BATON) == COMBAT_OK)
        consider_baton(play, stands_in, people, &best);
    play->forecasting = false;
    TRACE(play, "the best choice is worth ~, where a good turn is ~", best.worth, survey.turn);
    return best.choice;
}

choice tactician_aim(play *play, choice choice)
{
    play->forecasting = true;
    survey survey;
    survey_take(play, &survey);
    best_choice best = {choice, INT64_MIN};
    FOR_EACH_IN (target, picks_for(play, action_scope(play->pack, &choice))) {
        int64_t worth = 0;
        choice.target = target;
        if (choice.kind == INPUT_ATTACK)
            worth = appraise_attack(&survey, target);
        else if (!appraise_choice(&survey, choice, &worth))
            break;
        consider(&best, choice, worth);
    }
    play->forecasting = false;
    return best.choice;
}
