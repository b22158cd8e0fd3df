#include "common/combat/effect/attack.h"

#include "common/combat/effect/damage.h"

static index_range attacks_of(const pack *pack, const participant *who, const item_def **weapon)
{
    if (who->equipment[SLOT_WEAPON] != PACK_NONE) {
        *weapon = &pack->items[who->equipment[SLOT_WEAPON]];
        if ((*weapon)->versatile_attacks.count && who->equipment[SLOT_OFFHAND] == PACK_NONE)
            return (*weapon)->versatile_attacks;
        if ((*weapon)->attacks.count)
            return (*weapon)->attacks;
    }
    *weapon = NULL;
    return pack->creatures[who->creature].attacks;
}

/* Gives each affordable attack at least this weight. False if all weights are still 0. */
static bool weigh(const participant *who, attack_choices *choices, milli least)
{
    milli any = 0;
    for (int at = 0; at < choices->count; at++) {
        const attack_def *attack = &choices->attacks[at];
        bool affordable = who->stamina >= attack->stamina_cost;
        choices->weights[at] = affordable ? (milli)greater(attack->weight, least) : 0;
        any |= choices->weights[at];
    }
    return any;
}

void attack_list_choices(const pack *pack, const participant *who, attack_choices *choices)
{
    index_range range = attacks_of(pack, who, &choices->weapon);
    if (range.count) {
        choices->attacks = &pack->attacks[range.first];
        choices->count = (int)range.count;
        if (weigh(who, choices, 0) || weigh(who, choices, MILLI))
            return;
    }
    choices->weapon = NULL;
    choices->attacks = &pack->unarmed;
    choices->count = 1;
    choices->weights[0] = MILLI;
}

const attack_def *attack_likeliest(const attack_choices *choices)
{
    int likeliest = 0;
    for (int at = 1; at < choices->count; at++)
        if (choices->weights[at] > choices->weights[likeliest])
            likeliest = at;
    return &choices->attacks[likeliest];
}

void attack_perform(play *play, int target, bool pays)
{
    participant *caster = participant_at(play, play->actor);
    attack_choices choices;
    attack_list_choices(play->pack, caster, &choices);
    play->target = target;
    const attack_def *attack =
        &choices.attacks[roll_weighted(play, choices.weights, choices.count, "attack pick ~ of ~")];
    if (attack == &play->pack->unarmed)
        play->source = (event_source){SOURCE_UNARMED, 0};
    else
        play->source = (event_source){SOURCE_ATTACK, (uint32_t)(attack - play->pack->attacks)};
    if (pays)
        caster->stamina -= attack->stamina_cost;

    show_new_shot(play);
    for (int which = 0; which < 2 && participant_at(play, target)->hp > 0; which++) {
        if (amount_is_given(&attack->parts[which].amount)) {
            exchange exchange = exchange_rolled(play, play->actor, target);
            part part = part_of_attack(&exchange, choices.weapon, attack, which);
            damage_with_part(play, target, &part);
        }
    }
    if (play->shot_end == play->shot_start)
        show_alone(play, EVENT_MISS, target);
}
