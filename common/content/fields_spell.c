/* Spells, their effects, and ailments. */
#include <stdio.h>

#include "common/content/loader.h"

enum {
    MAX_LISTED_AILMENTS = 64,
    DEFAULT_REVIVE_PERCENT = 50,
    MAX_COOLDOWN = 100,
    ELEMENTS_NOTHING = ELEMENTS_HEAL << 1
};

#define BIT_IF_STATUS(kind, stem, word, list) | ((list) != LIST_NONE) << (kind)

enum {
    DAMAGE = 1 << EFFECT_DAMAGE,
    HEAL = 1 << EFFECT_HEAL,
    DRAIN = 1 << EFFECT_DRAIN,
    INFLICT = 1 << EFFECT_INFLICT,
    CURE = 1 << EFFECT_CURE,
    REVIVE = 1 << EFFECT_REVIVE,
    DISPEL = 1 << EFFECT_DISPEL,
    PROPERTY = 1 << EFFECT_PROPERTY,
    ALTER_ATTACK = 1 << EFFECT_ALTER_ATTACK,
    ALTER_DEFENSE = 1 << EFFECT_ALTER_DEFENSE,
    ALTER_HIT = 1 << EFFECT_ALTER_HIT,
    REGEN = 1 << EFFECT_REGEN,
    STATUS = 0 EFFECT_KINDS(BIT_IF_STATUS),
};

#define EFFECT_WORD(kind, stem, word, list) word,
static const char *const effect_names[] = {EFFECT_KINDS(EFFECT_WORD)};
#define EFFECT_LIST(kind, stem, word, list) list,
static const status_list_kind effect_lists[] = {EFFECT_KINDS(EFFECT_LIST)};
static const char *const attribute_names[] = {"HP", "SP", "STAMINA"};
static const char *const recipient_names[] = {"TARGET", "CASTER"};
static const choices effect_choices = {CHOICES(effect_names)};
static const choices attribute_choices = {CHOICES(attribute_names)};
static const choices recipient_choices = {CHOICES(recipient_names)};

#define FOR(kinds, member) .only = (kinds), AT(effect_def, member)
#define AILMENTS(kinds, member)                                                                    \
    REFERENCE(PACK_AILMENTS), .shape = SHAPE_AILMENTS, .most = MAX_LISTED_AILMENTS,                \
                              .only = (kinds), ITEMS_AT(effect_def, member, pack_index)

static const field effect_fields[] = {
    {"do", CHOICE(effect_choices), .required = true, AT(effect_def, kind)},
    {"chance", CHANCE, .sees = SEES_TARGET, .fallback = 100, AT(effect_def, chance)},
    {"on", CHOICE(recipient_choices), AT(effect_def, on_caster)},
    {"ifAilment", REFERENCE(PACK_AILMENTS), AT(effect_def, if_ailment)},

    {"element", ELEMENT, .required = true, FOR(DAMAGE, element)},
    {"dice", DICE, FOR(DAMAGE | HEAL | DRAIN, amount.dice)},
    {"percent", PERCENT, FOR(DAMAGE | HEAL | REVIVE, percent)},
    {"attribute", CHOICE(attribute_choices), FOR(DAMAGE | HEAL | DRAIN, attribute)},
    {"times", TIMES, FOR(DAMAGE, times)},
    {"hitChance", CHANCE, .fallback = 100, FOR(DAMAGE, hit_chance)},
    {"stats", SET_OF(stat_choices), FOR(DAMAGE, stats)},
    {"accuracy", CHANCE, FOR(DAMAGE, accuracy)},
    {"critMod", CHANCE, FOR(DAMAGE, crit_bonus)},
    {"multiplier", FACTOR, FOR(DAMAGE, multiplier)},
    {"buildUpMod", FACTOR, FOR(DAMAGE, buildup_factor)},
    {"ailment", REFERENCE(PACK_AILMENTS), .required = true, FOR(INFLICT, ailment)},
    {"ailments", "ailment", AILMENTS(CURE | ALTER_HIT, ailments)},
    {"property", REFERENCE(PACK_PROPERTIES), .required = true, FOR(PROPERTY, property)},
    {"tag", .type = VALUE_TAG, .required = true, FOR(DISPEL, tag_id)},

    {"name", .type = VALUE_NAME, FOR(STATUS, status.name)},
    {"turns", TURNS, FOR(STATUS, status.turns)},
    {"uses", WHOLE(1, UINT8_MAX), FOR(STATUS, status.uses)},
    {"tag", .type = VALUE_TAG, FOR(STATUS, tag_id)},
    {"elements", "element", SET_OF(filter_choices), FOR(STATUS, status.elements)},
    {"multiplier", FACTOR, FOR(ALTER_ATTACK | ALTER_DEFENSE, status.multiplier)},
    {"critMultiplier", FACTOR, FOR(ALTER_ATTACK, status.crit_multiplier)},
    {"repel", CHANCE, FOR(ALTER_DEFENSE, status.repel)},
    {"drain", BOOLEAN, FOR(ALTER_DEFENSE, status.drain)},
    {"endure", BOOLEAN, FOR(ALTER_DEFENSE, status.endure)},
    {"steady", BOOLEAN, FOR(ALTER_DEFENSE, status.steady)},
    {"ward", AILMENTS(ALTER_DEFENSE, status.ward)},
    {"hit", CHANCE, FOR(ALTER_HIT, status.hit)},
    {"evade", CHANCE, FOR(ALTER_HIT, status.evade)},
    {"hpPercent", DECIMAL(-100, 100), FOR(REGEN, status.hp_percent)},
    {"spPercent", DECIMAL(-100, 100), FOR(REGEN, status.sp_percent)},

    {"formula", FORMULA(SEES_TARGET), FOR(DAMAGE | HEAL | DRAIN, amount.formula)},
    {"variance", PERCENT, FOR(DAMAGE | HEAL | DRAIN, amount.variance)},
    {"hit", FORMULA(SEES_TARGET), FOR(DAMAGE, hit)},
    {"crit", FORMULA(SEES_TARGET), FOR(DAMAGE, crit)},
    {"useAttackElements", BOOLEAN, FOR(DAMAGE, uses_attack_elements)},
    {"leech", DECIMAL(0, 1000), FOR(DAMAGE, leech)},
    {"turns", .type = VALUE_TURNS, .min = 1, .max = MAX_TURNS, FOR(PROPERTY, property_turns)},
    {"sure", BOOLEAN, FOR(PROPERTY, is_sure)},
    {"properties", REFERENCES(PACK_PROPERTIES, MAX_TRAIT_ENTRIES, effect_def, properties),
     .only = CURE},
};

static void finish_status(loader *loader, status_def *status)
{
    const entry_draft *owner = loader->draft;
    if (!status->name)
        status->name = loader->kind == PACK_ITEMS ? owner->item.name : owner->spell.name;
    status->name_id = define_name(loader, status->name);
    const pack_rules *rules = &loader->storage->pack.rules;
    unsigned extras = status->elements >> rules->element_count;
    status->elements = (status->elements & ((1U << rules->element_count) - 1)) |
                       (extras >> FILTER_HEAL & 1 ? ELEMENTS_HEAL : 0U) |
                       (extras >> FILTER_PHYSICAL & 1 ? rules->physical : 0U) |
                       (extras >> FILTER_MAGICAL & 1 ? rules->magical : 0U);
    /* No element at all would mean no filter. */
    if (extras && !status->elements)
        status->elements = ELEMENTS_NOTHING;
}

static void finish_effect(loader *loader, const record *record)
{
    effect_def *effect = record->target;
    unsigned kind = 1U << effect->kind;
    bool has_percent = record_given(record, "percent");
    effect->list = effect_lists[effect->kind];
    effect->has_hit_chance = record_given(record, "hitChance");
    finish_amount(loader, record, "formula", &effect->amount);
    if (kind & (DAMAGE | HEAL) && amount_is_given(&effect->amount) == has_percent)
        record_error(loader, record, "dice",
                     !has_percent             ? "give dice or percent, or a formula"
                     : effect->amount.formula ? "give a formula or percent, not both"
                                              : "give dice or percent, not both");
    if (kind & DRAIN && !amount_is_given(&effect->amount))
        record_error(loader, record, "dice",
                     "this is required, but missing, unless there is a formula");
    if (kind & REVIVE && !has_percent)
        effect->percent = DEFAULT_REVIVE_PERCENT * MILLI;
    if (kind & CURE && !effect->ailments.listed.count && !effect->properties.count)
        effect->ailments.all = true;
    if (kind & STATUS)
        finish_status(loader, &effect->status);
}

const field_table effect_table = {"effect", FIELDS(effect_fields), .has_variants = true,
                                  .finish = finish_effect};

/* The second would only renew the first. */
static bool are_one_status(const effect_def *left, const effect_def *right)
{
    return left->status.name_id && left->status.name_id == right->status.name_id &&
           left->kind == right->kind;
}

void check_status_names(loader *loader, const record *owner, index_range run)
{
    const effect_def *pool = (const effect_def *)loader->storage->effects.data;
    for (uint32_t later = 1; later < run.count; later++)
        for (uint32_t earlier = 0; earlier < later; earlier++) {
            const effect_def *effect = &pool[run.first + later];
            if (!are_one_status(effect, &pool[run.first + earlier]))
                continue;
            char message[PACK_MAX_NAME_BYTES + 100];
            snprintf(message, sizeof message,
                     "two %s effects are both called \"%s\"; give each its own name",
                     effect_names[effect->kind], effect->status.name);
            record_error(loader, owner, "effects", message);
            break;
        }
}

static const field cost_fields[] = {
    {"sp", AMOUNT, AT(spell_def, sp_cost)},
    {"hpPercent", PERCENT, AT(spell_def, hp_percent_cost)},
    {"stamina", AMOUNT, AT(spell_def, stamina_cost)},
};
static const field_table cost_table = {"cost", FIELDS(cost_fields)};

static const field spell_fields[] = {
    ENTRY_FIELDS(spell_def),
    {"target", CHOICE(target_choices), AT(spell_def, target)},
    {"passive", BOOLEAN, AT(spell_def, passive)},
    {"cost", RECORD(cost_table)},
    {"effects", EFFECTS(spell_def)},
    {"cooldown", WHOLE(0, MAX_COOLDOWN), AT(spell_def, cooldown)},
    {"script", SCRIPT(spell_def)},
    DELIVERY_FIELDS(spell_def),
};

void finish_delivery(const record *record, target_scope target, delivery *delivery)
{
    delivery->rolls_once = delivery->hit_type != HIT_TYPE_NONE || record_given(record, "hitChance");
    delivery->is_plain = !delivery->rolls_once && !delivery->repeats && !delivery->stamina_gain &&
                         target != TARGET_RANDOM_ENEMY;
}

static void finish_spell(loader *loader, const record *record)
{
    spell_def *spell = record->target;
    check_status_names(loader, record, spell->effects);
    finish_delivery(record, spell->target, &spell->delivery);
}

const field_table spell_table = {"spell", FIELDS(spell_fields), sizeof(spell_def),
                                 .finish = finish_spell};

static const field ailment_fields[] = {
    ENTRY_FIELDS(ailment_def),
    {"turns", TURNS, AT(ailment_def, turns)},
    {"control", CHOICE(control_choices), AT(ailment_def, control)},
    {"fleeChance", CHANCE, AT(ailment_def, flee_chance)},
    {"skipChance", CHANCE, AT(ailment_def, skip_chance)},
    {"hpLossPercent", PERCENT, AT(ailment_def, hp_loss_percent)},
    {"helpless", BOOLEAN, AT(ailment_def, helpless)},
};

static void finish_ailment(loader *loader, const record *record)
{
    ailment_def *ailment = record->target;
    ailment->name_id = define_name(loader, ailment->name);
}

const field_table ailment_table = {"ailment", FIELDS(ailment_fields), sizeof(ailment_def),
                                   .finish = finish_ailment};
