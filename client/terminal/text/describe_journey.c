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
    const char *place = json_get_text(journey, "place");
    buffer_add_format(out, "%s (%s), stop %d of %d%s%s", json_get_text(journey, "name"),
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

void describe_tallies(buffer *out, const cJSON *room, const cJSON *journey)
{
    static const char *const columns[][2] = {
        {"damage", "Damage"},    {"healing", "Healed"},   {"taken", "Taken"},
        {"knockdowns", "Downs"}, {"eliminations", "KOs"}, {"batons", "Batons"},
        {"allouts", "All-outs"}, {"guards", "Guards"},    {"falls", "Falls"}};
    text_add_repeated(out, " ", TALLY_NAME_COLUMNS);
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        buffer_add_format(out, DIM " %6s", columns[i][1]);
    FOR_EACH_IN (tally, journey, "tallies") {
        buffer_add_text(out, "\n" BOLD);
        text_add_cell(out, json_get_text(dump_seat(room, dump_int(tally, "seat", -1)), "name"),
                      TALLY_NAME_COLUMNS - 1);
        buffer_add_text(out, " ");
        for (size_t i = 0; i < COUNT_OF(columns); i++) {
            int count = dump_int(tally, columns[i][0], 0), width = text_width(columns[i][1]);
            bool leads = count > 0;
            FOR_EACH_IN (other, journey, "tallies")
                leads &= dump_int(other, columns[i][0], 0) <= count;
            buffer_add_format(out, "%s %*d", leads ? GOLD : PLAIN, width > 6 ? width : 6, count);
        }
    }
}

void describe_ending(buffer *out, const cJSON *journey)
{
    const char *name = json_get_text(journey, "name");
    if (dump_is(journey, "outcome", "victory"))
        buffer_add_format(out, ON_GREEN "JOURNEY COMPLETE" PLAIN " The party has won %s on %s.",
                          name, json_get_text(journey, "difficulty"));
    else
        buffer_add_format(out, ON_RED "JOURNEY OVER" PLAIN " %s %s at stop %d of %d.", name,
                          json_get_bool(journey, "abandoned") ? "was given up" : "ended",
                          dump_int(journey, "stop", 1), dump_int(journey, "stops", 1));
    const cJSON *next = json_get(journey, "next");
    if (next)
        buffer_add_format(out, "\nNext: " ACCENT "%s" PLAIN " on %s.", json_get_text(next, "name"),
                          json_get_text(next, "difficulty"));
}
