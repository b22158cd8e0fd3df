#include "client/terminal/text/terms.h"

#include <stdlib.h>

#include "client/terminal/text/text.h"
#include "common/text/alloc.h"
#include "common/text/utf8.h"

enum { SCRATCH_TEXTS = 16, SHORT_ELEMENT_CHARACTERS = 5 };

static struct {
    cJSON *catalog, *locale;
    const cJSON *rules;
    bool has_dice, spells_cost_stamina;
    const cJSON **sorted; /* the locale's members */
    size_t count;
    buffer scratch[SCRATCH_TEXTS];
    size_t scratch_used;
} terms;

void terms_use_catalog(cJSON *catalog)
{
    cJSON_Delete(terms.catalog);
    terms.catalog = catalog;
    terms.rules = json_get(catalog, "rules");
    terms.has_dice = terms.spells_cost_stamina = false;
    FOR_EACH_IN (spell, catalog, "spells")
        terms.spells_cost_stamina |= dump_int(json_get(spell, "cost"), "stamina", 0) > 0;
    FOR_EACH_IN (creature, catalog, "creatures")
        terms.has_dice |= dump_count(creature, "diceLevels") > 0;
}

static int by_key(const void *left, const void *right)
{
    return strcmp(dump_key(*(const cJSON *const *)left), dump_key(*(const cJSON *const *)right));
}

void terms_use_locale(cJSON *locale)
{
    cJSON_Delete(terms.locale);
    free((void *)terms.sorted);
    terms.locale = locale;
    terms.count = 0;
    terms.sorted =
        (const cJSON **)alloc_zeroed((size_t)cJSON_GetArraySize(locale) + 1, sizeof(const cJSON *));
    for (const cJSON *member = locale ? locale->child : NULL; member; member = member->next)
        terms.sorted[terms.count++] = member;
    qsort((void *)terms.sorted, terms.count, sizeof(const cJSON *), by_key);
}

static buffer *scratch(void)
{
    buffer *next = &terms.scratch[terms.scratch_used++ % SCRATCH_TEXTS];
    next->length = 0;
    return next;
}

static const char *translation_of(const char *text)
{
    const cJSON wanted = {.string = (char *)text}, *key = &wanted;
    const cJSON *const *found =
        terms.count ? (const cJSON *const *)bsearch((const void *)&key, (const void *)terms.sorted,
                                                    terms.count, sizeof(const cJSON *), by_key)
                    : NULL;
    if (!found)
        return text;
    const char *translation =
        cJSON_IsObject(*found) ? json_get_text(*found, "other") : dump_string(*found);
    return *translation ? translation : text;
}

/* Puts the game's word for HP, SP and Stamina in place of each of the three marks. */
static const char *with_terms(const char *text, const char *const *marks, const char *before)
{
    static const char *const meant[] = {"HP", "SP", "Stamina"};
    buffer *out = scratch();
    while (*text) {
        size_t i = 0;
        while (i < COUNT_OF(meant) && strncmp(text, marks[i], strlen(marks[i])) != 0)
            i++;
        if (i == COUNT_OF(meant)) {
            buffer_add_char(out, *text++);
            continue;
        }
        buffer_add_format(out, "%s%s", before, translation_of(meant[i]));
        text += strlen(marks[i]);
    }
    return buffer_text(out);
}

const char *term(const char *text)
{
    text = translation_of(text);
    if (!strchr(text, '{'))
        return text;
    return with_terms(text, (const char *const[]){"{HP}", "{SP}", "{Stamina}"}, "");
}

const char *term_at(const cJSON *object, const char *key)
{
    return term(json_get_text(object, key));
}

const char *term_cost(const char *cost)
{
    return with_terms(cost, (const char *const[]){" HP", " SP", " stamina"}, " ");
}

const char *term_fighter(const cJSON *who)
{
    const char *name = json_get_text(who, "name");
    const char *creature = json_get_text(who, dump_is_bot(who) ? "hero" : "creature");
    size_t length = strlen(creature);
    bool is_creatures = length && strncmp(name, creature, length) == 0 &&
                        (!name[length] || (name[length] == ' ' && strlen(name + length) == 2));
    if (!is_creatures)
        return name;
    buffer *out = scratch();
    buffer_add_format(out, "%s%s", translation_of(creature), name + length);
    return buffer_text(out);
}

bool term_is_meant(const char *typed, const char *name)
{
    return name_equals(typed, name) || name_equals(typed, translation_of(name));
}

static const cJSON *row_of(const char *table, const char *key)
{
    FOR_EACH_IN (row, terms.rules, table) {
        if (dump_is(row, "key", key))
            return row;
    }
    return NULL;
}

const char *term_element(const char *key)
{
    const char *name = json_get_text(row_of("elements", key), "name");
    return translation_of(name) == name ? key : translation_of(name);
}

static bool starts_another_element(const char *key, const char *name, size_t length)
{
    FOR_EACH_IN (row, terms.rules, "elements") {
        const char *other = json_get_text(row, "key");
        if (strcmp(other, key) != 0 && strncmp(term_element(other), name, length) == 0)
            return true;
    }
    return false;
}

const char *term_short_element(const char *key)
{
    const char *name = term_element(key);
    size_t length = utf8_prefix(name, SHORT_ELEMENT_CHARACTERS);
    while (name[length] && starts_another_element(key, name, length))
        length += utf8_prefix(name + length, 1);
    buffer *out = scratch();
    buffer_add(out, name, length);
    return buffer_text(out);
}

const char *term_stat(const char *key)
{
    const cJSON *stat = row_of("stats", key);
    if (json_get_bool(stat, "hidden"))
        return NULL;
    return stat ? term_at(stat, *json_get_text(stat, "label") ? "label" : "name") : key;
}

/* The nearest of a terminal's six hues. A pale or missing colour has none. */
const char *element_style(const char *key)
{
    static const char *const hues[] = {PLAIN, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, PLAIN};
    const char *color = json_get_text(row_of("elements", key), "color");
    long value = strlen(color) == strlen("#rrggbb") ? strtol(color + 1, NULL, 16) : 0;
    long parts[] = {value >> 16 & 0xFF, value >> 8 & 0xFF, value & 0xFF}, low = 0xFF, high = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        low = parts[i] < low ? parts[i] : low;
        high = parts[i] > high ? parts[i] : high;
    }
    size_t hue = 0;
    for (size_t i = 0; i < COUNT_OF(parts) && high - low > high / 4; i++)
        hue |= (size_t)(2 * parts[i] > low + high) << i;
    return hues[hue];
}

const char *term_currency(void)
{
    return term_at(terms.rules, "currency");
}

static bool is_on(const char *key)
{
    return !cJSON_IsFalse(json_get(terms.rules, key));
}

bool game_has(mechanic mechanic)
{
    switch (mechanic) {
    case MECHANIC_KNOCKDOWN:
        return is_on("knockdown");
    case MECHANIC_BUILDUP:
        return is_on("buildup");
    case MECHANIC_GUARD:
        return is_on("teamwork") || *json_get_text(terms.rules, "guard");
    case MECHANIC_TEAM_MOVES:
        return is_on("teamwork") && is_on("knockdown");
    case MECHANIC_DICE:
        return terms.has_dice || !terms.catalog;
    case MECHANIC_STAMINA_COSTS:
        return terms.spells_cost_stamina;
    case MECHANIC_HIT_ROLLS:
        return !*json_get_text(terms.rules, "hit");
    case MECHANIC_CRIT_VALUE:
        return !*json_get_text(terms.rules, "crit");
    default:
        return true;
    }
}

const cJSON *terms_first_encounter(void)
{
    return dump_first(terms.catalog, "encounters");
}

int terms_powerlevel(const cJSON *encounter)
{
    return dump_int(encounter, "powerlevel", 1);
}

const cJSON *terms_foes(const cJSON *encounter)
{
    return json_get(encounter, "enemies");
}
