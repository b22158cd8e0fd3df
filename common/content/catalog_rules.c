/* The catalog's `rules`, with every default filled in so that a client needs none. */
#include "common/content/loader.h"
#include "common/formula/formula.h"
#include "common/text/json_write.h"

static void write_formula(buffer *out, const char *key, const formula *formula)
{
    json_string(out, key, formula ? formula_text(formula) : "");
}

static void write_elements(buffer *out, const pack_rules *rules)
{
    static const char *const groups[] = {"", "physical", "magical"};
    json_list(out, "elements");
    for (const element_def *def = rules->elements; def < rules->elements + rules->element_count;
         def++) {
        json_object(out, NULL);
        json_string(out, "name", def->name);
        json_string(out, "key", def->key);
        json_word(out, "group", groups[def->group]);
        json_string(out, "color", def->color ? def->color : "");
        json_string(out, "icon", def->icon ? def->icon : "");
        json_end_object(out);
    }
    json_end_list(out);
}

static void write_stats(buffer *out, const pack_rules *rules)
{
    json_list(out, "stats");
    for (const stat_def *def = rules->stats; def < rules->stats + rules->stat_count; def++) {
        json_object(out, NULL);
        json_string(out, "name", def->name);
        json_string(out, "key", def->key);
        json_string(out, "label", def->label);
        json_milli(out, "default", def->usual);
        json_milli(out, "min", def->min);
        json_milli(out, "max", def->max);
        json_bool(out, "whole", def->whole);
        json_bool(out, "hidden", def->hidden);
        json_end_object(out);
    }
    json_end_list(out);
}

/* Every formula among a table's keys. */
static void write_formulas(buffer *out, const field_table *table, const void *record)
{
    for (const field *field = table->fields; field < table->fields + table->count; field++)
        if (field->type == VALUE_FORMULA)
            write_formula(out, field->key,
                          *(const formula *const *)((const char *)record + field->offset));
}

static void write_hit_types(buffer *out, const pack_rules *rules)
{
    json_list(out, "hitTypes");
    for (int at = 0; at < rules->hit_type_count; at++) {
        json_object(out, NULL);
        json_string(out, "name", rules->hit_types[at].name);
        write_formulas(out, &hit_type_table, &rules->hit_types[at]);
        json_end_object(out);
    }
    json_end_list(out);
}

static void write_levels(buffer *out, const level_rules *levels)
{
    json_object(out, "levels");
    json_int(out, "max", levels->max);
    if (levels->xp.formula) {
        write_formula(out, "xp", levels->xp.formula);
    } else if (levels->xp.level_count) {
        json_list(out, "xp");
        for (int at = 0; at < levels->xp.level_count; at++)
            json_int(out, NULL, levels->xp.by_level[at]);
        json_end_list(out);
    } else {
        json_int(out, "xp", levels->xp.value);
    }
    write_formula(out, "xpFactor", levels->xp_factor);
    json_int(out, "perPowerlevel", levels->per_powerlevel);
    json_end_object(out);
}

static void write_spell(buffer *out, const char *key, const pack *pack, pack_index spell)
{
    json_string(out, key, spell == PACK_NONE ? "" : pack->spells[spell].name);
}

void write_catalog_rules(buffer *out, const pack *pack)
{
    const pack_rules *rules = &pack->rules;
    json_object(out, "rules");
    write_elements(out, rules);
    write_stats(out, rules);
    write_hit_types(out, rules);
    write_formulas(out, &rules_table, rules);
    json_milli(out, "critMultiplier", rules->crit_multiplier);
    json_word(out, "order", order_choices.names[rules->order]);
    write_levels(out, &rules->levels);
    json_string(out, "currency", rules->currency);
    json_bool(out, "knockdown", rules->knockdown);
    json_bool(out, "buildup", rules->buildup);
    json_bool(out, "roundMaxima", rules->rounds_maxima);
    write_spell(out, "attack", pack, rules->attack);
    write_spell(out, "guard", pack, rules->guard);
    json_int(out, "weakness", WEAKNESS_RESISTANCE);
    json_int(out, "buildupMax", BUILDUP_OVERLOAD);
    write_teamwork(out, pack);
    json_end_object(out);
}
