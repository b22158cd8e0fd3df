/* Formulas in a pack: which names they may use, and the numbers that they may stand in for. */
#include "common/content/loader.h"
#include "common/content/numbers.h"
#include "common/content/variables.h"
#include "common/formula/formula.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"

#define VARIABLE_NAME(name, value) #name,
static const char *const plain_names[] = {PARTICIPANT_VARIABLES(VARIABLE_NAME)};
static const choices plain_choices = {CHOICES(plain_names)};
static const char *const battle_names[] = {"round", "partylevel"};
static const choices battle_choices = {CHOICES(battle_names)};

typedef struct reading {
    loader *loader;
    const node *value;
    formula_sight sees;
} reading;

/* A `has` whose name a later entry may still define. */
typedef struct mention {
    uint32_t name_id;
    const char *name, *entry, *field;
    const node *value;
    origin origin;
} mention;

bool is_formula_word(loader *loader, const char *name)
{
    int found = find_choice(loader, &plain_choices, name);
    return (found >= 0 && found <= VARIABLE_maxstamina) || name_equals(name, "has");
}

uint32_t define_name(loader *loader, const char *name)
{
    if (!name || loader->is_finished)
        return 0;
    uint32_t name_id = name_map_intern(&loader->storage->held_names, &loader->storage->arena, name);
    *name_map_put(&loader->defined_names, &loader->scratch, name) = name_id;
    return name_id;
}

static void add_unheld(loader *loader, const char *name, buffer *problem)
{
    static const pack_kind kinds[] = {PACK_PROPERTIES, PACK_AILMENTS};
    suggestion search = suggestion_begin(name, &loader->suggestion_budget);
    for (size_t at = 0; at < 2; at++)
        for (uint32_t i = 0; i < loader->storage->pack.counts[kinds[at]]; i++)
            if (!suggestion_offer(&search, entry_name(loader, kinds[at], i)))
                break;
    buffer_add_format(problem, "no status, property, ailment or flag is called \"%s\"%s",
                      excerpt_of(name).text, suggestion_end(&search).text);
}

static uint32_t find_held(const reading *reading, const char *name, buffer *problem)
{
    loader *loader = reading->loader;
    pack_storage *storage = loader->storage;
    if (loader->is_finished) {
        uint32_t name_id = name_map_get(&storage->held_names, name);
        if (!name_id)
            add_unheld(loader, name, problem);
        return name_id;
    }
    mention noted = {name_map_intern(&storage->held_names, &storage->arena, name),
                     name,
                     loader->found.entry,
                     arena_text(&loader->scratch, buffer_text(&loader->found.field)),
                     reading->value,
                     loader->found.origin};
    buffer_add(&loader->mentions, &noted, sizeof noted);
    return noted.name_id;
}

void check_mentions(loader *loader)
{
    const mention *all = (const mention *)loader->mentions.data;
    for (size_t i = 0; i < loader->mentions.length / sizeof *all; i++) {
        if (name_map_get(&loader->defined_names, all[i].name))
            continue;
        buffer problem = {0};
        add_unheld(loader, all[i].name, &problem);
        loader->found.origin = all[i].origin;
        loader->found.entry = all[i].entry;
        buffer_add_text(&loader->found.field, all[i].field);
        diagnose_error(&loader->found, all[i].value, "%s", buffer_text(&problem));
        field_leave(&loader->found, 0);
        buffer_free(&problem);
    }
}

static void offer_all(suggestion *search, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        suggestion_offer(search, names[i]);
}

static void add_unknown(loader *loader, const char *owner, const char *member, buffer *problem)
{
    const pack_rules *rules = &loader->storage->pack.rules;
    suggestion search = suggestion_begin(member, &loader->suggestion_budget);
    bool is_battle = strcmp(owner, "battle") == 0;
    if (is_battle) {
        offer_all(&search, battle_names, battle_choices.count);
    } else if (*owner) {
        for (creature_stat stat = 0; stat < rules->stat_count; stat++)
            suggestion_offer(&search, rules->stats[stat].key);
        offer_all(&search, plain_names, plain_choices.count);
        suggestion_offer(&search, "has");
    }
    for (size_t i = 0; !*owner && formula_functions[i]; i++)
        suggestion_offer(&search, formula_functions[i]);
    hint closest = suggestion_end(&search);
    if (*owner && !is_battle && strcmp(owner, "a") != 0 && strcmp(owner, "b") != 0)
        closest =
            (hint){"; a is the caster, b the target, and a function stands alone, as floor(x)"};
    else if (!*owner && (find_choice(loader, &stat_choices, member) >= 0 ||
                         find_choice(loader, &plain_choices, member) >= 0))
        closest = (hint){"; put a. before it for the caster's, or b. for the target's"};
    buffer_add_format(problem, "there is no %s%s%s%s", excerpt_of(owner).text, *owner ? "." : "",
                      excerpt_of(member).text, closest.text);
}

static const char *text_of(loader *loader, span word)
{
    return word.data ? arena_copy(&loader->scratch, word.data, word.length) : "";
}

static bool find_of_participant(const reading *reading, const formula_name *name, bool of_target,
                                uint32_t *variable, buffer *problem)
{
    loader *loader = reading->loader;
    const char *member = text_of(loader, name->member);
    int stat = find_choice(loader, &stat_choices, member);
    int plain = find_choice(loader, &plain_choices, member);
    if (of_target && reading->sees < SEES_TARGET)
        buffer_add_text(problem, "there is no b here, only a");
    else if (strcmp(member, "has") == 0 && !name->argument.data)
        buffer_add_text(problem, "has takes a name in quotes, as in has(\"Poison\")");
    else if (strcmp(member, "has") == 0)
        *variable = variable_of(VARIABLE_HAS, of_target,
                                find_held(reading, text_of(loader, name->argument), problem));
    else if (stat >= 0 && !name->argument.data)
        *variable = variable_of(VARIABLE_STAT, of_target, (uint32_t)stat);
    else if (plain >= 0 && !name->argument.data)
        *variable = variable_of((variable_kind)plain, of_target, 0);
    else
        add_unknown(loader, of_target ? "b" : "a", member, problem);
    return !problem->length;
}

static bool find_variable(void *context, const formula_name *name, uint32_t *variable,
                          buffer *problem)
{
    const reading *reading = context;
    loader *loader = reading->loader;
    const char *owner = text_of(loader, name->owner), *member = text_of(loader, name->member);
    int of_battle =
        strcmp(owner, "battle") == 0 ? find_choice(loader, &battle_choices, member) : -1;
    if (strcmp(owner, "a") == 0 || strcmp(owner, "b") == 0)
        find_of_participant(reading, name, *owner == 'b', variable, problem);
    else if (of_battle >= 0 && !name->argument.data)
        *variable = variable_of((variable_kind)(VARIABLE_ROUND + of_battle), false, 0);
    else if (!*owner && reading->sees == SEES_AMOUNT && strcmp(member, "amount") == 0)
        *variable = variable_of(VARIABLE_AMOUNT, false, 0);
    else
        add_unknown(loader, owner, member, problem);
    if (!problem->length && reading->sees == SEES_LEVEL &&
        *variable != variable_of(VARIABLE_level, false, 0))
        buffer_add_text(problem, "this formula may use only a.level");
    return !problem->length;
}

static const formula *compile(const reading *reading, const char *text)
{
    loader *loader = reading->loader;
    formula_vocabulary vocabulary = {find_variable, (void *)reading, reading->sees != SEES_LEVEL};
    buffer compiled = {0}, problem = {0};
    const formula *kept = NULL;
    if (formula_compile(text, &vocabulary, &compiled, &problem))
        kept = memcpy(arena_alloc(&loader->storage->arena, compiled.length), compiled.data,
                      compiled.length);
    else
        diagnose_error(&loader->found, reading->value, "%s", buffer_text(&problem));
    buffer_free(&compiled);
    buffer_free(&problem);
    return kept;
}

const formula *compile_default(loader *loader, const char *text)
{
    return compile(&(reading){loader, NULL, SEES_CASTER}, text);
}

const formula *read_formula(loader *loader, formula_sight sees, const node *value)
{
    if (value->type == NODE_LIST || value->type == NODE_OBJECT) {
        diagnose_error(&loader->found, value, "expected a formula in double quotes, not %s",
                       excerpt_of_value(value).text);
        return compile_default(loader, "0");
    }
    const char *text = arena_text(&loader->scratch, trim_name(loader, value->text));
    const formula *compiled = compile(&(reading){loader, value, sees}, text);
    json_string(loader->out, NULL, text);
    /* A wrong one still counts as given, so that it is not also reported as missing. */
    return compiled ? compiled : compile_default(loader, "0");
}

static void read_by_level(loader *loader, const field *whole, const node *list, quantity *slot)
{
    field each = *whole;
    each.sees = SEES_NOTHING;
    each.shape = SHAPE_LIST;
    each.most = MAX_LEVEL;
    each.offset = offsetof(quantity, by_level);
    each.size = sizeof(int32_t);
    each.count_offset = offsetof(quantity, level_count);
    read_field(loader, &each, list, (char *)slot);
    if (!slot->level_count)
        diagnose_error(&loader->found, list, "this needs a value for level 1");
}

bool read_quantity(loader *loader, const field *field, const node *value, quantity *slot)
{
    decimal number;
    if (value->type == NODE_LIST && field->sees == SEES_LEVEL)
        read_by_level(loader, field, value, slot);
    else if (value->type == NODE_STRING && !decimal_parse(value->text, &number))
        slot->formula = read_formula(loader, field->sees, value);
    else
        return false;
    return true;
}
