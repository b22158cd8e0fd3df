#include "client/terminal/text/describe.h"

enum { STACKS_PER_SPARK = 5, MAX_SPARKS = 12, MOST_LISTED = 16 };

static bool is_critical(const cJSON *action)
{
    return dump_int(json_get(action, "report"), "crits", 0) > 0;
}

static void add_marks(buffer *out, const cJSON *action)
{
    if (json_get_bool(action, "weak"))
        buffer_add_text(out, PLAIN " " ON_YELLOW "WEAK" PLAIN);
    if (is_critical(action))
        buffer_add_text(out, PLAIN " " ON_RED "CRITICAL" PLAIN);
    if (json_get_bool(action, "down"))
        buffer_add_text(out, PLAIN " " ON_MAGENTA "DOWN" PLAIN);
    if (dump_is(action, "kind", "oncemore"))
        buffer_add_text(out, PLAIN " " ON_CYAN "ONCE MORE" PLAIN);
}

static const char *action_style(const cJSON *action, const cJSON *target)
{
    if (dump_is(action, "kind", "damage"))
        return dump_int(action, "damage", 0) < 0 ? GREEN : dump_in_party(target) ? RED : PLAIN;
    if (dump_is(action, "kind", "eliminated") || dump_is(action, "kind", "oncemore"))
        return BOLD;
    if (dump_is(action, "kind", "status") || dump_is(action, "kind", "overload"))
        return dump_is(action, "change", "ended") ? DIM : MAGENTA;
    static const char *const styles[][2] = {
        {"dice", YELLOW},   {"revived", GREEN},    {"guard", GREEN},
        {"baton", ACCENT},  {"allout", GOLD},      {"say", GOLD},
        {"summoned", BOLD}, {"transformed", BOLD}, {NULL, NULL}};
    return text_look_up(styles, json_get_text(action, "kind"), DIM);
}

/* The labels say these better, and the log is short of room. */
static void drop_closing_words(buffer *out)
{
    static const char *const endings[] = {" A weakness!", " A weakness: knocked down!",
                                          " A critical hit!", " once more!", NULL};
    for (const char *const *ending = endings; *ending; ending++) {
        size_t length = strlen(*ending);
        if (out->length > length && memcmp(out->data + out->length - length, *ending, length) == 0)
            out->length -= length;
    }
}

void describe_action(buffer *out, const cJSON *action, const cJSON *target)
{
    buffer_add_format(out, "%s%s", action_style(action, target), json_get_text(action, "blurb"));
    drop_closing_words(out);
    add_marks(out, action);
}

void describe_popup(buffer *out, const cJSON *action)
{
    int damage = dump_int(action, "damage", 0);
    const char *unit = dump_is(action, "attribute", "sp")        ? term_cost(" SP")
                       : dump_is(action, "attribute", "stamina") ? term_cost(" stamina")
                                                                 : "";
    if (dump_is(action, "kind", "damage"))
        buffer_add_format(out, "%s %+d%s ", damage < 0 ? ON_GREEN : ON_RED, -damage, unit);
    else if (dump_is(action, "kind", "miss"))
        buffer_add_text(out, BOLD "MISS");
    else if (dump_is(action, "kind", "overload"))
        buffer_add_text(out, ON_MAGENTA "OVERLOAD");
    else if (dump_is(action, "kind", "baton"))
        buffer_add_format(out, ON_CYAN "BATON +%d%%", dump_int(action, "bonus", 0));
    else if (dump_is(action, "kind", "guard"))
        buffer_add_text(out, ON_GREEN "GUARD");
    else if (dump_is(action, "kind", "summoned"))
        buffer_add_text(out, ON_MAGENTA "ARRIVES");
    else if (dump_is(action, "kind", "transformed"))
        buffer_add_text(out, ON_MAGENTA "TRANSFORMS");
    else if (dump_is(action, "change", "applied"))
        buffer_add_format(out, MAGENTA "+%s", term_at(action, "status"));
    else
        return;
    add_marks(out, action);
    buffer_add_text(out, PLAIN " ");
}

void describe_banner(buffer *out, const cJSON *action)
{
    int stacks = dump_int(json_get(action, "report"), "stacks", 0);
    if (stacks > 0) {
        int sparks = 1 + stacks / STACKS_PER_SPARK;
        sparks = sparks < MAX_SPARKS ? sparks : MAX_SPARKS;
        buffer_add_text(out, GOLD);
        text_add_repeated(out, "✦ ", sparks);
        buffer_add_format(out, ON_YELLOW "  JACKPOT ×%d  " GOLD, stacks);
        text_add_repeated(out, " ✦", sparks);
    } else if (dump_is(action, "kind", "oncemore")) {
        buffer_add_text(out, ACCENT "››› " ON_CYAN "  O N C E   M O R E  " ACCENT " ›››");
    } else if (dump_is(action, "kind", "allout")) {
        buffer_add_text(out, GOLD "★ ★ ★ " ON_RED "  A L L - O U T   A T T A C K  " GOLD " ★ ★ ★");
    } else if (dump_is(action, "kind", "baton")) {
        buffer_add_text(out, ACCENT "››› " ON_CYAN "  B A T O N   P A S S  " ACCENT " ›››");
    } else if (dump_is(action, "kind", "say")) {
        buffer_add_format(out, GOLD "“%s”", term_at(action, "text"));
    } else if (is_critical(action)) {
        buffer_add_text(out, ON_RED "  C R I T I C A L  ");
    } else if (json_get_bool(action, "down")) {
        buffer_add_text(out, ON_YELLOW "  W E A K  ");
    }
}

void describe_encounter(buffer *out, const cJSON *battle)
{
    int powerlevel = dump_int(battle, "powerlevel", -1);
    const char *name = json_get_text(battle, "encounter");
    buffer_add_text(out, *name ? term(name) : "Battle");
    if (powerlevel >= 0)
        buffer_add_format(out, " (powerlevel %d)", powerlevel);
}

void describe_opening(buffer *out, const cJSON *battle)
{
    bool has_name = *json_get_text(battle, "encounter");
    buffer_add_text(out, has_name ? ACCENT "To battle: " : ACCENT "To battle!");
    if (has_name)
        describe_encounter(out, battle);
}

void describe_items(buffer *out, const cJSON *list)
{
    int listed = 0;
    for (const cJSON *entry = list ? list->child : NULL; entry; entry = entry->next) {
        if (listed == MOST_LISTED) {
            buffer_add_format(out, " and %d more", cJSON_GetArraySize(list) - listed);
            return;
        }
        buffer_add_format(out, "%s%s%s%s", listed++ ? ", " : "", term(dump_string(entry)),
                          term_at(entry, "item"), term_at(entry, "name"));
        if (dump_int(entry, "count", 1) > 1)
            buffer_add_format(out, " ×%d", dump_int(entry, "count", 1));
    }
}

void describe_list(buffer *out, const cJSON *object, const char *key)
{
    describe_items(out, json_get(object, key));
}

static void add_level_up(buffer *out, const cJSON *up)
{
    buffer_add_format(out, "\n" GOLD "★ %s reaches level %d" PLAIN, json_get_text(up, "name"),
                      dump_int(up, "to", 0));
    if (dump_count(up, "spells")) {
        buffer_add_text(out, " and learns ");
        describe_list(out, up, "spells");
    }
    buffer_add_text(out, ".");
    if (dump_int(up, "dicetier", -1) >= 0)
        buffer_add_format(out, " Dice tier %d!", dump_int(up, "dicetier", 0));
}

void describe_finished_battle(buffer *out, const cJSON *entry)
{
    buffer_add_format(out, "%s%s" PLAIN " in ", dump_is(entry, "outcome", "victory") ? GREEN : RED,
                      json_get_text(entry, "outcome"));
    describe_encounter(out, entry);
    if (dump_int(entry, "xp", 0) > 0)
        buffer_add_format(out, ", %d XP", dump_int(entry, "xp", 0));
    if (dump_count(entry, "loot")) {
        buffer_add_text(out, ", loot: ");
        describe_list(out, entry, "loot");
    }
    buffer_add_text(out, ".");
}

void describe_result(buffer *out, const cJSON *battle, bool is_match)
{
    if (dump_is(battle, "outcome", "defeat")) {
        buffer_add_format(out, ON_RED "DEFEAT" PLAIN " %s",
                          is_match ? "The match is lost." : "The party keeps its levels and gear.");
        return;
    }
    if (!dump_is(battle, "outcome", "victory")) {
        buffer_add_text(out, ON_YELLOW "DRAW" PLAIN " Neither side could finish it.");
        return;
    }
    const cJSON *rewards = json_get(battle, "rewards");
    buffer_add_format(out, ON_GREEN "VICTORY" PLAIN " Each hero gains %d XP.",
                      dump_int(rewards, "xp", 0));
    if (json_get_int(rewards, "money", 0) > 0)
        buffer_add_format(out, " The party gets " GOLD "%.0f %s" PLAIN ".",
                          dump_real(rewards, "money"), term_currency());
    if (dump_count(rewards, "loot")) {
        buffer_add_text(out, "\nLoot: " CYAN);
        describe_list(out, rewards, "loot");
    }
    FOR_EACH_IN (up, rewards, "levelups")
        add_level_up(out, up);
}
