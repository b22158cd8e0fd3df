/* What a choice would do: an option in a battle, or a piece of gear. */
#include "client/terminal/text/describe.h"

#include "common/text/alloc.h"

const char *describe_why_blocked(const cJSON *option)
{
    if (dump_is(option, "blocked", "cannot_pay"))
        return "you cannot pay its cost.";
    if (dump_is(option, "blocked", "cooldown"))
        return "it is cooling down.";
    if (dump_is(option, "blocked", "paused"))
        return "the game is paused.";
    if (dump_is(option, "action", "allout"))
        return "every foe must be down, with two heroes to strike.";
    if (dump_is(option, "action", "baton"))
        return "it takes a once more, and an ally who has not had it.";
    if (dump_is(option, "blocked", "bad_target"))
        return IS_ONE_OF(json_get_text(option, "scope"), "dead", "all_dead") ? "no ally has fallen."
                                                                             : "it has no target.";
    return "it cannot be used now.";
}

const char *describe_scope(const cJSON *option)
{
    static const char *const scopes[][2] = {{"self", "yourself"},
                                            {"one_enemy", "one foe"},
                                            {"all_enemy", "all foes"},
                                            {"one_ally", "one ally"},
                                            {"all_ally", "the party"},
                                            {"dead", "a fallen ally"},
                                            {"all", "everyone"},
                                            {"random_enemy", "a foe at random"},
                                            {"all_dead", "the fallen allies"},
                                            {"any_ally", "any ally"},
                                            {NULL, NULL}};
    return text_look_up(scopes, json_get_text(option, "scope"), "");
}

const char *describe_waste(const cJSON *option, int target)
{
    static const char *const reasons[][2] = {{"immune", "immune"},
                                             {"drains", "drains it"},
                                             {"repels", "repels it"},
                                             {"full", "full"},
                                             {NULL, NULL}};
    int place = dump_place_of(option, "wasted", target);
    if (place < 0)
        return "";
    return text_look_up(reasons, dump_string(dump_at(option, "wastedwhy", place)), "no use");
}

void describe_matchup(buffer *out, const cJSON *battle, const cJSON *option, int target)
{
    const char *waste = describe_waste(option, target);
    int resistance =
        dump_resistance(dump_participant(battle, target), json_get_text(option, "element"));
    if (*waste)
        buffer_add_format(out, RED "%s" PLAIN " ", waste);
    else if (dump_place_of(option, "knockdowns", target) >= 0 ||
             (resistance >= WEAKNESS && !game_has(MECHANIC_KNOCKDOWN)))
        buffer_add_text(out, ON_YELLOW "WEAK" PLAIN " ");
    else if (resistance < 100)
        buffer_add_text(out, RED "resists" PLAIN " ");
}

void describe_attacks(buffer *out, const cJSON *sheet)
{
    const char *previous = NULL;
    FOR_EACH_IN (attack, sheet, "attacks") {
        const char *element = json_get_text(attack, "element");
        /* Entries of one name are the parts of one attack. */
        const char *name = json_get_text(attack, "name");
        if (previous && strcmp(name, previous) == 0)
            buffer_add_text(out, " +");
        else
            buffer_add_format(out, "%s%s", previous ? ", " : "", term(name));
        buffer_add_format(out, " %d–%d %s%s" PLAIN, dump_int(attack, "low", 0),
                          dump_int(attack, "high", 0), element_style(element),
                          term_element(element));
        previous = name;
    }
}

void describe_spells(buffer *out, const cJSON *sheet)
{
    FOR_EACH_IN (spell, sheet, "spells") {
        const char *cost = json_get_text(spell, "cost");
        buffer_add_format(out, CYAN "%s " BLUE "%s%s" PLAIN "%s\n", term_at(spell, "name"),
                          term_cost(cost), *cost ? " " : "", term_at(spell, "description"));
    }
}

static void add_change(buffer *out, const char *label, double before, double after,
                       const char *unit, bool less_is_better)
{
    if (before == after || !label)
        return;
    buffer_add_text(out, "\n" DIM);
    text_add_cell(out, label, LABEL_COLUMNS);
    buffer_add_format(out, " %.7g%s → %s%.7g%s" PLAIN, before, unit,
                      (after < before) == less_is_better ? GREEN : RED, after, unit);
}

static void add_resistance_changes(buffer *out, const cJSON *before, const cJSON *after)
{
    FOR_EACH_IN (entry, before, "resistances")
        add_change(out, term_element(dump_key(entry)), dump_value(entry, 100),
                   dump_resistance(after, dump_key(entry)), "% taken", true);
    FOR_EACH_IN (entry, after, "resistances") {
        if (dump_resistance(before, dump_key(entry)) == 100)
            add_change(out, term_element(dump_key(entry)), 100, dump_value(entry, 100), "% taken",
                       true);
    }
}

void describe_difference(buffer *out, const cJSON *before, const cJSON *after)
{
    static const struct {
        const char *key, *label, *unit;
        mechanic mechanic;
    } figures[] = {{"maxhp", "HP", "", MECHANIC_ALWAYS},
                   {"maxsp", "SP", "", MECHANIC_ALWAYS},
                   {"maxstamina", "Stamina", "", MECHANIC_ALWAYS},
                   {"crit", "crit", "%", MECHANIC_CRIT_VALUE},
                   {"dodge", "dodge", "%", MECHANIC_HIT_ROLLS},
                   {"block", "block", "%", MECHANIC_HIT_ROLLS},
                   {"magicresist", "magic resist", "%", MECHANIC_HIT_ROLLS}};
    size_t start = out->length;
    if (!cJSON_Compare(json_get(before, "attacks"), json_get(after, "attacks"), true)) {
        buffer_add_text(out, "\n" DIM "Attack " PLAIN);
        describe_attacks(out, before);
        buffer_add_text(out, "\n     → ");
        describe_attacks(out, after);
    }
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        if (game_has(figures[i].mechanic))
            add_change(out, *figures[i].unit ? figures[i].label : term(figures[i].label),
                       dump_real(before, figures[i].key), dump_real(after, figures[i].key),
                       figures[i].unit, false);
    FOR_EACH_IN (stat, after, "stats")
        add_change(out, term_stat(dump_key(stat)),
                   dump_real(json_get(before, "stats"), dump_key(stat)), stat->valuedouble, "",
                   false);
    add_resistance_changes(out, before, after);
    if (out->length == start)
        buffer_add_text(out, "\n" DIM "No figure changes.");
}
