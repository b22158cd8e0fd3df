/* Spells, their effects, and ailments. */
#include <stdio.h>

#include "common/content/loader.h"

enum { MAX_LISTED_AILMENTS = 64, DEFAULT_REVIVE_PERCENT = 50, MAX_COOLDOWN = 100 };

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
static const char *const attribute_names[] = {"HP", "SP"};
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
    {"chance", CHANCE, .fallback = 100, AT(effect_def, chance)},
    {"on", CHOICE(recipient_choices), AT(effect_def, on_caster)},
    {"ifAilment", REFERENCE(PACK_AILMENTS), AT(effect_def, if_ailment)},

    {"element", ELEMENT, .required = true, FOR(DAMAGE, element)},
    {"dice", DICE, FOR(DAMAGE | HEAL, dice)},
    {"dice", DICE, .required = true, FOR(DRAIN, dice)},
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
};

static void finish_status(loader *loader, status_def *status)
{
    const entry_draft *owner = loader->draft;
    if (!status->name)
        status->name = loader->kind == PACK_ITEMS ? owner->item.name : owner->spell.name;
    if (status->name && !loader->is_finished)
        status->name_id =
            name_map_intern(&loader->storage->status_names, &loader->storage->arena, status->name);
    unsigned filter = status->elements;
    status->elements = (element_set)((filter & ((1U << FILTER_PHYSICAL) - 1)) |
                                     (filter >> FILTER_PHYSICAL & 1 ? ELEMENTS_PHYSICAL : 0U) |
                                     (filter >> FILTER_MAGICAL & 1 ? ELEMENTS_MAGICAL : 0U));
}

static void finish_effect(loader *loader, const record *record)
{
    effect_def *effect = record->target;
    unsigned kind = 1U << effect->kind;
    bool has_percent = record_given(record, "percent");
    effect->list = effect_lists[effect->kind];
    effect->has_hit_chance = record_given(record, "hitChance");
    if (kind & (DAMAGE | HEAL) && effect->dice.given == has_percent)
        record_error(loader, record, "dice",
                     has_percent ? "give dice or percent, not both" : "give dice or percent");
    if (kind & REVIVE && !has_percent)
        effect->percent = DEFAULT_REVIVE_PERCENT * MILLI;
    if (kind & CURE && !effect->ailments.listed.count)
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
};

static void finish_spell(loader *loader, const record *record)
{
    check_status_names(loader, record, ((const spell_def *)record->target)->effects);
}

const field_table spell_table = {"spell", FIELDS(spell_fields), sizeof(spell_def),
                                 .finish = finish_spell};

static const char *const control_names[] = {"NONE", "RANDOM", "BERSERK", "TURNCOAT"};
static const choices control_choices = {CHOICES(control_names)};

static const field ailment_fields[] = {
    ENTRY_FIELDS(ailment_def),
    {"turns", TURNS, AT(ailment_def, turns)},
    {"control", CHOICE(control_choices), AT(ailment_def, control)},
    {"fleeChance", CHANCE, AT(ailment_def, flee_chance)},
    {"skipChance", CHANCE, AT(ailment_def, skip_chance)},
    {"hpLossPercent", PERCENT, AT(ailment_def, hp_loss_percent)},
    {"helpless", BOOLEAN, AT(ailment_def, helpless)},
};

const field_table ailment_table = {"ailment", FIELDS(ailment_fields), .size = sizeof(ailment_def)};
