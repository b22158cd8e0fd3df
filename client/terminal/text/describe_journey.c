#include "client/terminal/text/describe.h"

#include "common/text/alloc.h"

enum { TALLY_NAME_COLUMNS = 14 };

const char *describe_stop_kind(const char *kind)
{
    static const char *const kinds[][2] = {{"fight", RED "fight"},
                                           {"elite", MAGENTA "elite"},
                                           {"boss", ON_RED "BOSS"},
                                           {"treasure", GOLD "treasure"},
                                           {"rest", GREEN "rest"},
                                           {"boon", CYAN "boon"},
                                           {NULL, NULL}};
    return text_look_up(kinds, kind, kind);
}

void describe_progress(buffer *out, const cJSON *journey)
{
    const char *place = term_at(journey, "place");
    buffer_add_format(out, "%s (%s), stop %d of %d%s%s", term_at(journey, "name"),
                      json_get_text(journey, "difficulty"), dump_int(journey, "stop", 1),
                      dump_int(journey, "stops", 1), *place ? ": " : "", place);
}

void describe_route(buffer *out, const cJSON *journey)
{
    int number = 0;
    FOR_EACH_IN (stop, journey, "route") {
        const char *taken = json_get_text(stop, "kind");
        if (*taken)
            buffer_add_text(out, describe_stop_kind(taken));
        else if (number + 1 == dump_int(journey, "stop", 0))
            buffer_add_text(out, ON_CYAN "HERE");
        else
            buffer_add_text(out, stop->next ? DIM "?" : describe_stop_kind("boss"));
        buffer_add_text(out, stop->next ? DIM " › " : PLAIN);
        number++;
    }
}

void describe_vote(buffer *out, const cJSON *journey, const cJSON *seat)
{
    int number = 1;
    FOR_EACH_IN (choice, journey, "choices") {
        if (dump_place_of(choice, "votes", dump_int(seat, "seat", -2)) >= 0)
            buffer_add_format(out, ACCENT "★ votes %d " PLAIN, number);
        number++;
    }
}

static const struct {
    const char *key, *heading;
    mechanic mechanic;
} tally_columns[] = {
    {"damage", "Damage", MECHANIC_ALWAYS},        {"healing", "Healed", MECHANIC_ALWAYS},
    {"taken", "Taken", MECHANIC_ALWAYS},          {"knockdowns", "Downs", MECHANIC_KNOCKDOWN},
    {"eliminations", "KOs", MECHANIC_ALWAYS},     {"batons", "Batons", MECHANIC_TEAM_MOVES},
    {"allouts", "All-outs", MECHANIC_TEAM_MOVES}, {"guards", "Guards", MECHANIC_GUARD},
    {"falls", "Falls", MECHANIC_ALWAYS}};

static void add_count(buffer *out, const cJSON *journey, const cJSON *tally, size_t column)
{
    const char *key = tally_columns[column].key;
    int count = dump_int(tally, key, 0), width = text_width(tally_columns[column].heading);
    bool leads = count > 0;
    FOR_EACH_IN (other, journey, "tallies")
        leads &= dump_int(other, key, 0) <= count;
    buffer_add_format(out, "%s %*d", leads ? GOLD : PLAIN, width > 6 ? width : 6, count);
}

void describe_tallies(buffer *out, const cJSON *room, const cJSON *journey)
{
    text_add_repeated(out, " ", TALLY_NAME_COLUMNS);
    for (size_t i = 0; i < COUNT_OF(tally_columns); i++)
        if (game_has(tally_columns[i].mechanic))
            buffer_add_format(out, DIM " %6s", tally_columns[i].heading);
    FOR_EACH_IN (tally, journey, "tallies") {
        buffer_add_text(out, "\n" BOLD);
        text_add_cell(out, term_fighter(dump_seat(room, dump_int(tally, "seat", -1))),
                      TALLY_NAME_COLUMNS - 1);
        buffer_add_text(out, " ");
        for (size_t i = 0; i < COUNT_OF(tally_columns); i++)
            if (game_has(tally_columns[i].mechanic))
                add_count(out, journey, tally, i);
    }
}

void describe_ending(buffer *out, const cJSON *journey)
{
    const char *name = term_at(journey, "name");
    if (dump_is(journey, "outcome", "victory"))
        buffer_add_format(out, ON_GREEN "JOURNEY COMPLETE" PLAIN " The party has won %s on %s.",
                          name, json_get_text(journey, "difficulty"));
    else
        buffer_add_format(out, ON_RED "JOURNEY OVER" PLAIN " %s %s at stop %d of %d.", name,
                          json_get_bool(journey, "abandoned") ? "was given up" : "ended",
                          dump_int(journey, "stop", 1), dump_int(journey, "stops", 1));
    const cJSON *next = json_get(journey, "next");
    if (next)
        buffer_add_format(out, "\nNext: " ACCENT "%s" PLAIN " on %s.", term_at(next, "name"),
                          json_get_text(next, "difficulty"));
}
