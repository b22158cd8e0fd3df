#include "client/terminal/text/describe.h"

#include "common/text/alloc.h"

enum { FULL_BUILDUP = 100, DICE_BAR = 10 };

static const char *const status_lists[] = {"attackstatus", "defendstatus", "dodgestatus",
                                           "turnstatus", "properties"};

const char *health_style(const cJSON *participant)
{
    int hp = dump_int(participant, "hp", 0), max = dump_int(participant, "maxhp", 0);
    return hp > max / 2 ? GREEN : hp > max / 4 ? YELLOW : RED;
}

/* Several are shortened where a row is tight, so that the last is not cut off. */
static void add_elements(buffer *out, const cJSON *who, const char *label, int least, int most,
                         bool in_full)
{
    int count = 0, added = 0;
    FOR_EACH_IN (entry, who, "resistances")
        count += dump_value(entry, 100) >= least && dump_value(entry, 100) <= most;
    FOR_EACH_IN (entry, who, "resistances") {
        const char *key = dump_key(entry);
        if (dump_value(entry, 100) >= least && dump_value(entry, 100) <= most)
            buffer_add_format(out, "%s%s%s", added++ ? DIM "," : label, element_style(key),
                              in_full || count <= 2 ? term_element(key) : term_short_element(key));
    }
    if (count)
        buffer_add_text(out, PLAIN " ");
}

static void add_buildup(buffer *out, const cJSON *who, bool in_full)
{
    FOR_EACH_IN (entry, who, "buildup") {
        const char *element = dump_key(entry);
        buffer_add_format(out, DIM "%s",
                          in_full ? term_element(element) : term_short_element(element));
        text_add_bar(out, element_style(element), dump_value(entry, 0), FULL_BUILDUP, 5);
        buffer_add_text(out, " ");
    }
}

static const char *entry_name(const cJSON *entry)
{
    return cJSON_IsString(entry) ? entry->valuestring : json_get_text(entry, "name");
}

static void add_status_name(buffer *out, const cJSON *entry)
{
    buffer_add_format(out, CYAN "%s", term(entry_name(entry)));
    if (dump_int(entry, "stacks", 1) > 1)
        buffer_add_format(out, "×%d", dump_int(entry, "stacks", 1));
}

/* What lasts the whole battle says little at a glance, so it is left to the sheet. */
static void add_statuses(buffer *out, const cJSON *who)
{
    for (size_t i = 0; i < COUNT_OF(status_lists); i++) {
        FOR_EACH_IN (entry, who, status_lists[i]) {
            int turns = dump_int(entry, "turns", -1), uses = dump_int(entry, "uses", 0);
            if (dump_is(who, "status", entry_name(entry)) || (turns < 0 && uses <= 0))
                continue;
            add_status_name(out, entry);
            if (turns >= 0)
                buffer_add_format(out, DIM "(%d)", turns);
            buffer_add_text(out, " ");
        }
    }
}

/* The glow rises with the stacks. */
static const char *dice_style(const cJSON *dice)
{
    int stacks = dump_int(dice, "stacks", 0);
    return stacks >= 40 ? ON_YELLOW : stacks >= 20 ? GOLD : stacks > 0 ? YELLOW : DIM;
}

void describe_tags(buffer *out, const cJSON *participant, const cJSON *seat, bool in_full)
{
    if (dump_is_out(participant)) {
        buffer_add_text(out, dump_is(participant, "out", "fled") ? DIM "fled" : DIM "defeated");
        return;
    }
    if (dump_is_hero(participant) && game_has(MECHANIC_STAMINA_COSTS) &&
        dump_int(participant, "maxstamina", 0))
        buffer_add_format(out, YELLOW "%d" DIM " %s " PLAIN, dump_int(participant, "stamina", 0),
                          term("Stamina"));
    if (json_get_bool(participant, "down"))
        buffer_add_text(out, ON_MAGENTA "DOWN" PLAIN " ");
    if (json_get_bool(participant, "steady"))
        buffer_add_text(out, BOLD "steady" PLAIN " ");
    if (json_get_bool(participant, "guarding"))
        buffer_add_text(out, ON_GREEN "GUARD" PLAIN " ");
    if (dump_int(participant, "baton", 0) > 0)
        buffer_add_format(out, ON_CYAN "BATON +%d%%" PLAIN " ", dump_int(participant, "baton", 0));
    if (*json_get_text(participant, "status"))
        buffer_add_format(out, ON_RED "%s" PLAIN " ", term_at(participant, "status"));
    if (dump_is(seat, "presence", "away"))
        buffer_add_text(out, YELLOW "away ");
    else if (json_get_bool(seat, "auto") && !dump_is(seat, "presence", "bot"))
        buffer_add_text(out, YELLOW "auto ");
    const cJSON *dice = json_get(participant, "dice");
    if (dump_int(dice, "stacks", 0) > 0)
        buffer_add_format(out, "%s◆%d" PLAIN " ", dice_style(dice), dump_int(dice, "stacks", 0));
    bool is_hero = dump_in_party(participant);
    if (!is_hero)
        add_elements(out, participant, DIM "weak:", WEAKNESS, INT32_MAX, in_full);
    add_statuses(out, participant);
    add_buildup(out, participant, in_full);
    if (is_hero)
        add_elements(out, participant, DIM "weak:", WEAKNESS, INT32_MAX, in_full);
    if (in_full) {
        add_elements(out, participant, DIM "immune:", INT32_MIN, 0, in_full);
        add_elements(out, participant, DIM "resists:", 1, 99, in_full);
    }
}

static void add_gauge(buffer *out, const char *label, const char *style, int value, int max)
{
    if (!max)
        return;
    buffer_add_text(out, "\n");
    text_add_cell(out, label, LABEL_COLUMNS);
    text_add_bar(out, style, value, max, 16);
    buffer_add_format(out, " %d/%d", value, max);
}

static void add_effects(buffer *out, const cJSON *who)
{
    const char *separator = "\n\n" DIM "Effects ";
    for (size_t i = 0; i < COUNT_OF(status_lists); i++) {
        FOR_EACH_IN (entry, who, status_lists[i]) {
            buffer_add_text(out, separator);
            add_status_name(out, entry);
            buffer_add_text(out, PLAIN);
            if (dump_int(entry, "turns", -1) >= 0)
                buffer_add_format(out, " (turns: %d)", dump_int(entry, "turns", 0));
            if (dump_int(entry, "uses", 0) > 0)
                buffer_add_format(out, " (uses: %d)", dump_int(entry, "uses", 0));
            separator = ", ";
        }
    }
}

static void add_stats(buffer *out, const cJSON *who)
{
    int column = 0;
    buffer_add_text(out, "\n");
    FOR_EACH_IN (stat, who, "stats") {
        const char *label = term_stat(dump_key(stat));
        if (!label)
            continue;
        buffer_add_text(out, column++ % 2 ? "   " DIM : "\n" DIM);
        text_add_cell(out, label, LABEL_COLUMNS);
        buffer_add_format(out, "%6.7g", stat->valuedouble);
    }
    buffer_add_text(out, "\n");
    if (game_has(MECHANIC_CRIT_VALUE))
        buffer_add_format(out, DIM "crit " PLAIN "%g%% ", dump_real(who, "crit"));
    if (game_has(MECHANIC_HIT_ROLLS))
        buffer_add_format(
            out,
            DIM "dodge " PLAIN "%g%% " DIM "block " PLAIN "%g%% " DIM "magic resist " PLAIN "%g%%",
            dump_real(who, "dodge"), dump_real(who, "block"), dump_real(who, "magicresist"));
}

void describe_vitals(buffer *out, const cJSON *who, bool with_sp)
{
    buffer_add_format(out, "%s %d/%d ", term("HP"), dump_int(who, "hp", 0),
                      dump_int(who, "maxhp", 0));
    if (with_sp && dump_int(who, "maxsp", 0))
        buffer_add_format(out, "%s %d/%d ", term("SP"), dump_int(who, "sp", 0),
                          dump_int(who, "maxsp", 0));
}

void describe_sheet(buffer *out, const cJSON *who)
{
    buffer_add_format(out, BOLD "%s" PLAIN ", level %d %s", term_fighter(who),
                      dump_int(who, "level", 1), term_at(who, "creature"));
    add_gauge(out, term("HP"), health_style(who), dump_int(who, "hp", 0),
              dump_int(who, "maxhp", 0));
    add_gauge(out, term("SP"), BLUE, dump_int(who, "sp", 0), dump_int(who, "maxsp", 0));
    add_gauge(out, term("Stamina"), YELLOW, dump_int(who, "stamina", 0),
              dump_int(who, "maxstamina", 0));
    FOR_EACH_IN (entry, who, "buildup")
        add_gauge(out, term_element(dump_key(entry)), element_style(dump_key(entry)),
                  dump_value(entry, 0), FULL_BUILDUP);
    add_stats(out, who);
    if (dump_count(who, "resistances"))
        buffer_add_text(out, "\n\n" DIM "Damage taken ");
    FOR_EACH_IN (entry, who, "resistances")
        buffer_add_format(out, "%s%s" PLAIN " %d%%%s", element_style(dump_key(entry)),
                          term_element(dump_key(entry)), dump_value(entry, 100),
                          entry->next ? ", " : "");
    add_effects(out, who);
}

static const char *advice_text(const cJSON *dice)
{
    if (dump_is(dice, "advice", "use_now"))
        return ON_YELLOW "strike now!" PLAIN;
    if (dump_is(dice, "advice", "use_next"))
        return GOLD "strike next" PLAIN;
    return dump_is(dice, "advice", "keep_stacking") ? "keep stacking" : "your call";
}

void describe_dice(buffer *out, const cJSON *dice)
{
    int stacks = dump_int(dice, "stacks", 0), max = dump_int(dice, "max", stacks);
    int rolls = dump_int(dice, "rolls", -1), sevens = dump_int(dice, "sevens", 0);
    int lit = stacks <= 0 ? 0 : stacks >= max ? DICE_BAR : 1 + (int)(9.0 * stacks / max);
    buffer_add_format(out, GOLD "Dice %s", dice_style(dice));
    text_add_repeated(out, "◆", lit);
    buffer_add_text(out, DIM);
    text_add_repeated(out, "·", DICE_BAR - lit);
    buffer_add_format(out, PLAIN " %d/%d  " BOLD "+%g%% crit" PLAIN "  %s", stacks, max,
                      dump_real(dice, "critbonus"), advice_text(dice));
    if (rolls >= 0 && dump_int(dice, "tier", -1) >= 0)
        buffer_add_format(out, DIM "  %d roll%s left", rolls, rolls == 1 ? "" : "s");
    if (sevens > 0)
        buffer_add_format(out, GOLD "  7×%d", sevens);
    buffer_add_text(out, PLAIN);
}

void describe_hero(buffer *out, const cJSON *hero)
{
    buffer_add_format(out, ACCENT "%s" PLAIN "\n\n%s", term_at(hero, "name"),
                      term_at(hero, "description"));
    if (dump_count(hero, "spells")) {
        buffer_add_text(out, "\n\n" DIM "Starts with " CYAN);
        describe_list(out, hero, "spells");
    }
}

void describe_role(buffer *out, const cJSON *room, const cJSON *seat)
{
    if (dump_int(seat, "seat", -1) == dump_int(room, "host", -2))
        buffer_add_text(out, GOLD "host ");
    else if (dump_int(seat, "seat", -1) == dump_int(room, "owner", -2))
        buffer_add_text(out, DIM "founder ");
    const cJSON *commander = dump_seat(room, dump_int(seat, "commander", -1));
    if (commander)
        buffer_add_format(out, CYAN "led by %s ", json_get_text(commander, "name"));
    else if (dump_is(seat, "presence", "bot"))
        buffer_add_text(out, DIM "bot ");
    else if (dump_is(seat, "presence", "away"))
        buffer_add_text(out, YELLOW "away ");
    else if (json_get_bool(seat, "auto"))
        buffer_add_text(out, YELLOW "auto ");
    buffer_add_text(out, PLAIN);
}
