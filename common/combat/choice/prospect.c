#include "common/combat/choice/prospect.h"

#include "common/combat/effect/attack.h"
#include "common/combat/effect/effects.h"
#include "common/combat/effect/hits.h"
#include "common/combat/script/hook.h"
#include "common/combat/status/ailment.h"
#include "common/combat/status/alter.h"
#include "common/combat/status/property.h"
#include "common/combat/turn/sides.h"

/* One choice on one target. */
typedef struct prospect {
    const battle *battle;
    const participant *who;
    bool on_self, knocks_down;
} prospect;

static waste waste_by_defenses(const prospect *view, subject subject)
{
    waste found = WASTE_NONE;
    FOR_EACH_IN (at, view->who->lists[LIST_DEFENSE]) {
        const effect_def *effect = &view->battle->pack->effects[view->who->statuses[at].effect];
        if (!view->on_self && effect->status.repel >= MILLI_100_PERCENT &&
            alter_guards(effect, GUARD_REPEL, subject))
            return WASTE_REPELS;
        if (alter_guards(effect, GUARD_DRAIN, subject))
            found = WASTE_DRAINS;
        else if (!found && !effect->status.multiplier && alter_matches(effect, subject))
            found = WASTE_IMMUNE;
    }
    return found;
}

static waste waste_of_hits(prospect *view, element element, attribute attribute)
{
    subject subject = damage_subject(element, false);
    waste found = waste_by_defenses(view, subject);
    int32_t resistance = resistance_of(view->who, element);
    if (found || !resistance)
        return found ? found : WASTE_IMMUNE;
    view->knocks_down |=
        attribute == ATTRIBUTE_HP && alter_knocks_down(view->battle->pack, view->who, element);
    return WASTE_NONE;
}

static waste useless_unless(bool works)
{
    return works ? WASTE_NONE : WASTE_USELESS;
}

static waste waste_of_drain(prospect *view, const effect_def *effect)
{
    return useless_unless(current_of(view->who, effect->attribute) > 0);
}

static waste waste_of_damage(prospect *view, const effect_def *effect)
{
    if (!current_of(view->who, effect->attribute))
        return WASTE_USELESS;
    exchange exchange =
        exchange_expected(view->battle, &view->battle->participants[view->battle->open], view->who);
    if (amount_is_given(&effect->amount))
        return waste_of_hits(view, effect_element(&exchange, effect), effect->attribute);
    if (effect->has_hit_chance && !resistance_of(view->who, effect->element))
        return WASTE_IMMUNE;
    return waste_by_defenses(view, damage_subject(effect->element, true));
}

static waste waste_of_healing(const participant *who, attribute attribute)
{
    return current_of(who, attribute) < maximum_of(who, attribute) ? WASTE_NONE : WASTE_FULL;
}

static waste waste_of_heal(prospect *view, const effect_def *effect)
{
    return waste_of_healing(view->who, effect->attribute);
}

static waste waste_of_inflict(prospect *view, const effect_def *effect)
{
    if (alter_find_guard(view->battle->pack, view->who, GUARD_WARD,
                         ailment_subject(effect->ailment)) != NOBODY)
        return WASTE_IMMUNE;
    return useless_unless(view->who->ailment == PACK_NONE);
}

static waste waste_of_cure(prospect *view, const effect_def *effect)
{
    bool works = ailment_is_cured_by(view->who, effect);
    for (int at = 0; at < effect->properties.count; at++)
        works |= property_find(view->who, effect->properties.entries[at]) != NOBODY;
    return useless_unless(works);
}

static waste waste_of_revive(prospect *view, const effect_def *effect)
{
    (void)effect;
    return useless_unless(view->who->out == OUT_ELIMINATED);
}

static waste waste_of_stand_up(prospect *view, const effect_def *effect)
{
    (void)effect;
    return useless_unless(view->who->down);
}

static waste waste_of_dispel(prospect *view, const effect_def *effect)
{
    for (int at = 0; effect->tag_id && at < view->who->status_count; at++)
        if (view->battle->pack->effects[view->who->statuses[at].effect].tag_id == effect->tag_id)
            return WASTE_NONE;
    return WASTE_USELESS;
}

static waste waste_of_property(prospect *view, const effect_def *effect)
{
    const pack *pack = view->battle->pack;
    if (property_is_barred(pack, view->who, effect->property) ||
        (!effect->is_sure && !property_rate(pack, view->who, effect->property)))
        return WASTE_IMMUNE;
    int at = property_find(view->who, effect->property);
    return useless_unless(at == NOBODY || view->who->properties[at].turns != PACK_PERMANENT ||
                          view->who->properties[at].extra_stacks + 1 <
                              pack->properties[effect->property].max_stacks);
}

static waste waste_of_attack_properties(prospect *view, const effect_def *effect)
{
    (void)effect;
    property_odds odds[PACK_MAX_PROPERTIES];
    return useless_unless(property_list_attacks(
        view->battle->pack, &view->battle->participants[view->battle->open], odds));
}

static waste waste_of_flee(prospect *view, const effect_def *effect)
{
    (void)effect;
    return useless_unless(view->who->out == OUT_NOT);
}

/* Even renewing one does some good. */
static waste waste_of_status(prospect *view, const effect_def *effect)
{
    (void)view;
    (void)effect;
    return WASTE_NONE;
}

static waste (*const waste_finders[EFFECT_KIND_COUNT])(prospect *, const effect_def *) = {
#define AS_FINDER(kind, stem, ...) [kind] = waste_of_##stem,
    EFFECT_KINDS(AS_FINDER)
#undef AS_FINDER
};

/* A choice is wasted only if all of it is, and the first telling reason stands for the rest. */
static waste join_wastes(waste so_far, waste next)
{
    if (!so_far || !next)
        return WASTE_NONE;
    return so_far == WASTE_USELESS ? next : so_far;
}

static waste waste_of_effects(prospect *view, index_range effects, const delivery *delivery,
                              waste found)
{
    bool after_damage = false, elsewhere_only = effects.count > 0 && found == WASTE_USELESS;
    for (uint32_t at = effects.first; at < effects.first + effects.count; at++) {
        const effect_def *effect = &view->battle->pack->effects[at];
        if (effect->on_caster && !view->on_self)
            continue;
        elsewhere_only = false;
        /* What follows damage reaches only those whom it hurt. */
        if ((effect->if_ailment != PACK_NONE && view->who->ailment != effect->if_ailment) ||
            (after_damage && effect->kind != EFFECT_DAMAGE && !effect->on_caster))
            continue;
        found = join_wastes(found, waste_finders[effect->kind](view, effect));
        after_damage |=
            effect->kind == EFFECT_DAMAGE && !effect->on_caster && !delivery->rolls_once;
    }
    return elsewhere_only ? WASTE_NONE : found;
}

static waste waste_of_item(prospect *view, const item_def *item)
{
    waste found = useless_unless(item->properties.count ||
                                 hook_exists(view->battle->pack, item->script, HOOK_ACTIVATE));
    if (item->healing_dice.given)
        found = join_wastes(found, waste_of_healing(view->who, ATTRIBUTE_HP));
    return waste_of_effects(view, item->effects, &item->delivery, found);
}

static waste waste_of_spell(prospect *view, const spell_def *spell)
{
    return waste_of_effects(
        view, spell->effects, &spell->delivery,
        useless_unless(hook_exists(view->battle->pack, spell->script, HOOK_ACTIVATE)));
}

/* It is wasted if every attack that may be drawn is, and knocks down if the likeliest does. */
static waste waste_of_attack(prospect *view, const attack_choices *choices)
{
    const attack_def *likeliest = attack_likeliest(choices);
    waste found = WASTE_USELESS;
    for (int at = 0; at < choices->count; at++) {
        prospect drawn = *view;
        for (int which = 0; which < 2 && choices->weights[at]; which++) {
            const attack_part *part = &choices->attacks[at].parts[which];
            if (!amount_is_given(&part->amount))
                continue;
            found = join_wastes(found, waste_of_hits(&drawn, part->element, ATTRIBUTE_HP));
            if (part->secondary_dice.given && part->secondary_element != ELEMENT_NONE &&
                found == WASTE_IMMUNE)
                found = join_wastes(found,
                                    waste_of_hits(&drawn, part->secondary_element, ATTRIBUTE_SP));
        }
        if (&choices->attacks[at] == likeliest)
            view->knocks_down = drawn.knocks_down;
    }
    return found;
}

void prospect_of_option(const battle *battle, combat_option *option)
{
    const pack *pack = battle->pack;
    attack_choices choices;
    if (option->kind == INPUT_ATTACK)
        attack_list_choices(pack, &battle->participants[battle->open], &choices);
    FOR_EACH_IN (target, sides_in_scope(battle, battle->open, option->scope, false)) {
        prospect view = {battle, &battle->participants[target], target == battle->open, false};
        waste found = WASTE_NONE;
        if (option->kind == INPUT_ATTACK) {
            found = pack->rules.attack == PACK_NONE
                        ? waste_of_attack(&view, &choices)
                        : waste_of_spell(&view, &pack->spells[pack->rules.attack]);
            if (effects_weapon_activates(pack, &battle->participants[battle->open]))
                found = WASTE_NONE;
        } else if (option->kind == INPUT_ITEM) {
            found = waste_of_item(&view, &pack->items[option->entry]);
        } else if (option->kind == INPUT_SPELL) {
            found = waste_of_spell(&view, &pack->spells[option->entry]);
        } else if (option->kind == INPUT_ALL_OUT) {
            found = waste_of_hits(&view, pack->rules.true_element, ATTRIBUTE_HP);
        }
        option->wastes[target] = (uint8_t)found;
        option->wasted |= found ? only(target) : 0;
        option->knockdowns |= view.knocks_down ? only(target) : 0;
    }
}
