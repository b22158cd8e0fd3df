/* The attacks of weapons and creatures. */
#include "common/content/loader.h"

#define FIRST(member) AT(attack_def, parts[0].member)
#define SECOND(member) AT(attack_def, parts[1].member)

static const field attack_fields[] = {
    {"name", .type = VALUE_NAME, AT(attack_def, name)},
    {"description", .type = VALUE_DESCRIPTION},
    {"weight", WEIGHT, AT(attack_def, weight)},
    {"times", TIMES, AT(attack_def, times)},
    {"critMod", CHANCE, AT(attack_def, crit_bonus)},
    {"staminaCost", AMOUNT, AT(attack_def, stamina_cost)},

    {"physicalDamageDice", DICE, FIRST(amount.dice)},
    {"damageType", ELEMENT, FIRST(element)},
    {"accuracy", CHANCE, FIRST(accuracy)},
    {"damageMultiplier", FACTOR, FIRST(multiplier)},
    {"physBuildUpMod", FACTOR, FIRST(buildup_factor)},
    {"physicalDamageDice2", DICE, FIRST(secondary_dice)},
    {"damageType2", ELEMENT, FIRST(secondary_element)},
    {"physicalOnHitProperty", REFERENCE(PACK_PROPERTIES), FIRST(on_hit_property)},

    {"magicDamageDice", DICE, SECOND(amount.dice)},
    {"magicDamageType", ELEMENT, SECOND(element)},
    {"magicAccuracy", CHANCE, SECOND(accuracy)},
    {"magicDamageMultiplier", FACTOR, SECOND(multiplier)},
    {"magicBuildUpMod", FACTOR, SECOND(buildup_factor)},
    {"magicDamageDice2", DICE, SECOND(secondary_dice)},
    {"magicElement2", ELEMENT, SECOND(secondary_element)},
    {"magicOnHitProperty", REFERENCE(PACK_PROPERTIES), SECOND(on_hit_property)},

    {"formula", "physicalFormula", FORMULA(SEES_TARGET), FIRST(amount.formula)},
    {"magicFormula", FORMULA(SEES_TARGET), SECOND(amount.formula)},
    {"variance", PERCENT, FIRST(amount.variance)},
    {"hit", FORMULA(SEES_TARGET), AT(attack_def, hit)},
    {"crit", FORMULA(SEES_TARGET), AT(attack_def, crit)},
};

static element either(element preferred, element other)
{
    return preferred == ELEMENT_NONE ? other : preferred;
}

static void take_types(const loader *loader, attack_part *first, attack_part *second)
{
    const entry_draft *owner = loader->draft;
    first->element = either(first->element, owner->attack_types.first);
    if (loader->kind == PACK_ITEMS) {
        const attack_types *weapon = &owner->attack_types;
        first->secondary_element = either(first->secondary_element, weapon->first_secondary);
        second->element = either(weapon->second, second->element);
        second->secondary_element = either(second->secondary_element, weapon->second_secondary);
    } else if (owner->creature.equipment[SLOT_WEAPON] != PACK_NONE) {
        const attack_types *held = &loader->weapon_types[owner->creature.equipment[SLOT_WEAPON]];
        first->element = either(first->element, held->first);
        second->element = either(second->element, held->second);
    }
}

void finish_amount(loader *loader, const record *record, const char *formula_key,
                   const amount_def *amount)
{
    if (amount->formula && amount->dice.given)
        record_error(loader, record, formula_key, "give dice or a formula, not both");
    if (amount->formula && !loader->is_replaced)
        loader->storage->pack.rules.has_damage_formulas = true;
}

typedef struct part_words {
    const char *formula_key, *type_key, *lacks_type, *secondary_key, *lacks_secondary_type;
} part_words;

static void check_part(loader *loader, const record *record, attack_part *part,
                       const part_words *words)
{
    finish_amount(loader, record, words->formula_key, &part->amount);
    if (amount_is_given(&part->amount) && part->element == ELEMENT_NONE)
        record_error(loader, record, words->type_key,
                     part->amount.formula ? "a formula needs a type, here or on the weapon"
                                          : words->lacks_type);
    if (part->secondary_dice.given && part->secondary_element == ELEMENT_NONE) {
        record_warning(loader, record, words->secondary_key, words->lacks_secondary_type);
        part->secondary_dice.given = false;
    }
}

static void finish_attack(loader *loader, const record *record)
{
    static const part_words words[] = {
        {"formula", "damageType", "physicalDamageDice needs a damageType, here or on the weapon",
         "physicalDamageDice2", "ignored without a damageType2, here or on the weapon"},
        {"magicFormula", "magicDamageType",
         "magicDamageDice needs a magicDamageType, or the weapon's magicElement",
         "magicDamageDice2", "ignored without a magicElement2, here or on the weapon"},
    };
    attack_def *attack = record->target;
    if (!attack->name)
        attack->name = "Attack";
    attack->parts[1].amount.variance = attack->parts[0].amount.variance;
    take_types(loader, &attack->parts[0], &attack->parts[1]);
    check_part(loader, record, &attack->parts[0], &words[0]);
    check_part(loader, record, &attack->parts[1], &words[1]);
    if (!amount_is_given(&attack->parts[0].amount) && !amount_is_given(&attack->parts[1].amount))
        record_warning(loader, record, "physicalDamageDice",
                       "without this or magicDamageDice the attack does nothing");
}

const field_table attack_table = {"attack", FIELDS(attack_fields), .finish = finish_attack};
