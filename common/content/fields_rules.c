/* `rules` in pack.json. It is read before the entries, which use its elements and stats. */
#include <stdio.h>
#include <utf8proc.h>

#include "common/content/language.h"
#include "common/content/loader.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"

static const char *const group_names[] = {"none", "physical", "magical"};
static const char *const order_names[] = {"fixed", "round", "timeline"};
static const choices group_choices = {CHOICES(group_names)};
const choices order_choices = {CHOICES(order_names)};

static void check_name(loader *loader, const record *record, const char **name)
{
    if (!*name)
        *name = "";
    else if (strpbrk(*name, "\"\\"))
        record_error(loader, record, "name", "this name cannot hold \" or \\");
}

static const field element_fields[] = {
    {"name", .type = VALUE_NAME, .required = true, AT(element_def, name)},
    {"group", CHOICE(group_choices), AT(element_def, group)},
    {"color", .type = VALUE_COLOR, AT(element_def, color)},
    {"icon", .type = VALUE_PICTURE, AT(element_def, icon)},
};

static void finish_element(loader *loader, const record *record)
{
    check_name(loader, record, &((element_def *)record->target)->name);
}

static const field_table element_table = {"elementRule", FIELDS(element_fields), .shorthand = true,
                                          .finish = finish_element};

#define STAT_VALUE DECIMAL(-PACK_MAX_STAT, PACK_MAX_STAT)

static const field stat_fields[] = {
    {"name", .type = VALUE_NAME, .required = true, AT(stat_def, name)},
    {"label", .type = VALUE_NAME, AT(stat_def, label)},
    {"default", STAT_VALUE, AT(stat_def, usual)},
    {"min", STAT_VALUE, AT(stat_def, min)},
    {"max", STAT_VALUE, AT(stat_def, max)},
    {"whole", BOOLEAN, AT(stat_def, whole)},
    {"hidden", BOOLEAN, AT(stat_def, hidden)},
};

static void prepare_stat(loader *loader, void *target)
{
    (void)loader;
    *(stat_def *)target = (stat_def){.min = -PACK_MAX_STAT * MILLI, .max = PACK_MAX_STAT * MILLI};
}

static void finish_stat(loader *loader, const record *record)
{
    stat_def *stat = record->target;
    check_name(loader, record, &stat->name);
    stat->label = stat->label ? stat->label : stat->name;
    stat->average = stat->usual;
    if (is_formula_word(loader, stat->name))
        record_error(loader, record, "name", "formulas already use this name for something else");
    if (stat->min > stat->max)
        record_error(loader, record, "max", "this is below min");
}

static const field_table stat_table = {"statRule", FIELDS(stat_fields), .shorthand = true,
                                       .prepare = prepare_stat, .finish = finish_stat};

static const field hit_type_fields[] = {
    {"name", .type = VALUE_NAME, .required = true, AT(hit_type, name)},
    {"counter", FORMULA(SEES_TARGET), AT(hit_type, counter)},
    {"reflect", FORMULA(SEES_TARGET), AT(hit_type, reflect)},
    {"cover", FORMULA(SEES_TARGET), AT(hit_type, cover)},
    {"hit", FORMULA(SEES_TARGET), AT(hit_type, hit)},
    {"damage", FORMULA(SEES_TARGET), AT(hit_type, damage)},
};
const field_table hit_type_table = {"hitType", FIELDS(hit_type_fields)};

static const field level_fields[] = {
    {"max", WHOLE(1, PACK_MAX_LEVEL), AT(level_rules, max)},
    {"xp", WHOLE(1, MAX_REWARD), .sees = SEES_LEVEL, AT(level_rules, xp)},
    {"xpFactor", FORMULA(SEES_CASTER), AT(level_rules, xp_factor)},
    {"perPowerlevel", WHOLE(1, MAX_LEVEL), AT(level_rules, per_powerlevel)},
};
static const field_table level_table = {"levels", FIELDS(level_fields)};

/* In lower or upper case. */
static const char *recased(loader *loader, const char *name,
                           utf8proc_int32_t (*recase)(utf8proc_int32_t))
{
    buffer text = {0};
    while (*name) {
        uint32_t code;
        name += utf8_decode(name, strlen(name), &code);
        utf8_encode(&text, (uint32_t)recase((utf8proc_int32_t)code));
    }
    const char *kept = arena_text(&loader->storage->arena, buffer_text(&text));
    buffer_free(&text);
    return kept;
}

/* Bundles spell the default elements and stats in capitals. */
static void add_word(loader *loader, const record *record, const char *key, word_list *words,
                     const char *name, bool is_own)
{
    size_t at = words->choices.count++;
    words->names[at] = is_own ? name : recased(loader, name, utf8proc_toupper);
    words->folded[at] = arena_text(&loader->storage->arena, fold_key(loader, name));
    words->choices.names = words->names;
    words->choices.folded = words->folded;
    if (record && *name && find_choice(loader, &words->choices, name) != (int)at) {
        char message[PACK_MAX_NAME_BYTES + 32];
        snprintf(message, sizeof message, "\"%s\" is listed twice", name);
        record_error(loader, record, key, message);
    }
}

static void index_elements(loader *loader, const record *record)
{
    static const char *const filters[] = {"HEAL", "PHYSICAL", "MAGICAL"};
    pack_rules *rules = record->target;
    word_list *words = loader->storage->words;
    for (element at = 0; at < rules->element_count; at++)
        rules->elements[at].name = rules->elements[at].name ? rules->elements[at].name : "";
    default_elements(rules);
    for (element at = 0; at < rules->element_count; at++) {
        element_def *def = &rules->elements[at];
        def->key = recased(loader, def->name, utf8proc_tolower);
        rules->physical |= (element_set)(def->group == GROUP_PHYSICAL) << at;
        rules->magical |= (element_set)(def->group == GROUP_MAGICAL) << at;
        add_word(loader, record, "elements", &words[WORDS_ELEMENTS], def->name,
                 rules->has_own_elements);
        add_word(loader, NULL, NULL, &words[WORDS_FILTERS], def->name, rules->has_own_elements);
    }
    for (size_t at = 0; at < FILTER_EXTRAS; at++)
        add_word(loader, NULL, NULL, &words[WORDS_FILTERS], filters[at], true);

    if (!rules->has_own_elements)
        words[WORDS_ELEMENTS].choices.aliases = words[WORDS_FILTERS].choices.aliases =
            default_element_aliases;
}

static void index_stats(loader *loader, const record *record)
{
    pack_rules *rules = record->target;
    default_stats(rules);
    for (stat_def *def = rules->stats; def < rules->stats + rules->stat_count; def++) {
        def->name = def->name ? def->name : "";
        def->key = recased(loader, def->name, utf8proc_tolower);
        add_word(loader, record, "stats", &loader->storage->words[WORDS_STATS], def->name,
                 rules->has_own_stats);
    }
}

static void index_hit_types(loader *loader, const record *record)
{
    const pack_rules *rules = record->target;
    for (const hit_type *type = rules->hit_types; type < rules->hit_types + rules->hit_type_count;
         type++)
        add_word(loader, record, "hitTypes", &loader->storage->words[WORDS_HIT_TYPES],
                 type->name ? type->name : "", true);
}

#define OWN(member) AT(pack_rules, member)
#define TABLE(table, limit, member, count)                                                         \
    RECORD(table), .shape = SHAPE_ARRAY, .most = (limit), OWN(member),                             \
                   .count_offset = offsetof(pack_rules, count)

static const field rules_fields[] = {
    {"elements", TABLE(element_table, PACK_MAX_ELEMENTS - 1, elements[0], element_count),
     .then = index_elements},
    {"stats", TABLE(stat_table, PACK_MAX_STATS, stats[0], stat_count), .then = index_stats},
    {"hitTypes", TABLE(hit_type_table, PACK_MAX_HIT_TYPES, hit_types[0], hit_type_count),
     .then = index_hit_types},
    {"hit", FORMULA(SEES_TARGET), OWN(hit)},
    {"crit", FORMULA(SEES_TARGET), OWN(crit)},
    {"critMultiplier", DECIMAL(0, 1000), OWN(crit_multiplier)},
    {"speed", FORMULA(SEES_CASTER), OWN(speed)},
    {"order", CHOICE(order_choices), OWN(order)},
    {"levels", RECORD(level_table), OWN(levels)},
    {"currency", .type = VALUE_NAME, OWN(currency)},
    {"knockdown", BOOLEAN, OWN(knockdown)},
    {"buildup", BOOLEAN, OWN(buildup)},
    {"roundMaxima", BOOLEAN, OWN(rounds_maxima)},
    {"attack", REFERENCE(PACK_SPELLS), OWN(attack)},
    {"guard", REFERENCE(PACK_SPELLS), OWN(guard)},
    {"hpRegen", FORMULA(SEES_CASTER), OWN(hp_regen)},
    {"manaRegen", FORMULA(SEES_CASTER), OWN(sp_regen)},
    {"staminaRegen", FORMULA(SEES_CASTER), OWN(stamina_regen)},
    {"startStamina", FORMULA(SEES_CASTER), OWN(start_stamina)},
    {"staminaOnHurt", FORMULA(SEES_AMOUNT), OWN(stamina_on_hurt)},
    {"manaCost", FORMULA(SEES_CASTER), OWN(sp_cost)},
    {"aggro", FORMULA(SEES_CASTER), OWN(aggro)},
    {"extraActions", FORMULA(SEES_CASTER), OWN(extra_actions)},
};
const field_table rules_table = {"rules", FIELDS(rules_fields)};

/* A copy whose every node remembers the file that it is from. */
static node *copy_from(loader *loader, const node *source, const origin *origin)
{
    node *copy = memcpy(arena_alloc(&loader->scratch, sizeof *copy), source, sizeof *copy);
    copy->origin = origin;
    copy->next = NULL;
    node **link = &copy->first;
    for (const node *child = source->first; child; child = child->next, link = &(*link)->next)
        *link = copy_from(loader, child, origin);
    return copy;
}

/* A member of `later` replaces one of the same key, or is merged with it if both are objects. */
static node *merge(loader *loader, node *earlier, node *later)
{
    if (!earlier || earlier->type != NODE_OBJECT || later->type != NODE_OBJECT)
        return later;
    name_map places = {0};
    buffer members = {0};
    for (node *member = later->first; member; member = member->next) {
        buffer_add(&members, &member, sizeof(node *));
        *name_map_put(&places, &loader->scratch, member->key) =
            (uint32_t)(members.length / sizeof(node *));
    }
    for (node *member = earlier->first, *next; member; member = next) {
        next = member->next;
        uint32_t place = name_map_get(&places, member->key);
        if (place && members.data) {
            merge(loader, member, ((node **)members.data)[place - 1]);
        } else {
            member->next = later->first;
            later->first = member;
        }
    }
    name_map_free(&places);
    buffer_free(&members);
    return later;
}

void read_rules(loader *loader)
{
    node *merged = NULL;
    for (size_t i = 0; i < entry_count(&loader->settings); i++) {
        const entry *file = entry_at(&loader->settings, i);
        const node *given = node_member(file->source, "rules");
        if (!given)
            continue;
        enter_entry(loader, file);
        merged = merge(loader, merged, copy_from(loader, given, &file->origin));
    }
    pack_rules *rules = &loader->storage->pack.rules;
    default_settings(rules);
    size_t mark = field_enter(&loader->found, "rules");
    if (merged && merged->type != NODE_OBJECT)
        read_record(loader, &rules_table, merged, rules);
    loader->given_rules = merged && merged->type == NODE_OBJECT ? merged : NULL;
    rules->are_given = loader->given_rules;
    loader->out = &loader->rules_json;
    read_record(loader, &rules_table,
                loader->given_rules ? loader->given_rules : &(node){.type = NODE_OBJECT}, rules);
    field_leave(&loader->found, mark);
    default_formulas(loader, rules);
}

static void check_action(loader *loader, const char *key, pack_index spell, target_scope scope)
{
    const spell_def *spells = loader->storage->pack.spells;
    if (spell == PACK_NONE || (spells[spell].target == scope && !spells[spell].passive))
        return;
    loader->found.entry = NULL;
    size_t mark = field_enter(&loader->found, "rules");
    field_enter(&loader->found, key);
    diagnose_error(&loader->found, node_member(loader->given_rules, key),
                   "this spell must have the target %s, and not be passive",
                   target_choices.names[scope]);
    field_leave(&loader->found, mark);
}

void finish_rules(loader *loader)
{
    pack *pack = &loader->storage->pack;
    pack->unarmed = default_attack(&pack->rules);
    check_action(loader, "attack", pack->rules.attack, TARGET_ONE_ENEMY);
    check_action(loader, "guard", pack->rules.guard, TARGET_SELF);
    for (uint32_t i = 0; !pack->rules.currency && i < pack->counts[PACK_CREATURES]; i++)
        if (pack->creatures[i].money)
            pack->rules.currency = TEXT("Money");
    if (!pack->rules.currency)
        pack->rules.currency = "";
}
