/* Where the parties of a journey fall, in both forms of the report. */
#include <inttypes.h>

#include "common/text/json_write.h"
#include "server/sim/report_parts.h"

static const journey_def *definition_of(const sim_plan *plan)
{
    return &plan->party.pack->journeys[plan->journey];
}

void add_journey_stops(buffer *out, const sim_plan *plan, const sim_tally *tally)
{
    buffer_add_text(out, "\n    ");
    add_name(out, "Stop");
    buffer_add_text(out, "  reached    fell  fell %  level   HP %   SP %\n");
    for (int i = 0; i < definition_of(plan)->stop_count; i++) {
        const stop_counts *stop = &tally->stops[i];
        const char *name = definition_of(plan)->stops[i].name;
        buffer_add_format(out, "%2d  ", i + 1);
        add_name(out, name ? name : "");
        buffer_add_format(out, " %8" PRId64 " %7" PRId64 " %7.1f", stop->reached, stop->fell,
                          100 * mean_of(stop->fell, stop->reached));
        if (stop->heroes)
            buffer_add_format(out, " %6.1f %6.0f %6.0f", mean_of(stop->levels, stop->heroes),
                              100 * mean_of(stop->hp, stop->max_hp),
                              100 * mean_of(stop->sp, stop->max_sp));
        buffer_add_char(out, '\n');
    }
}

void add_journey_boons(buffer *out, const sim_tally *tally)
{
    bool has_heading = false;
    for (uint32_t i = 0; i < tally->pack->counts[PACK_PROPERTIES]; i++) {
        if (!tally->boons[i].battles)
            continue;
        if (!has_heading)
            add_outcome_heading(out, "With the boon", "journeys");
        has_heading = true;
        add_name(out, tally->pack->properties[i].name);
        add_outcome_row(out, &tally->boons[i]);
    }
}

void write_journey(buffer *out, const sim_plan *plan, const sim_tally *tally)
{
    json_string(out, "journey", definition_of(plan)->name);
    json_word(out, "difficulty", difficulty_name(plan->difficulty));
    json_list(out, "stops");
    for (int i = 0; i < definition_of(plan)->stop_count; i++) {
        const stop_counts *stop = &tally->stops[i];
        const char *name = definition_of(plan)->stops[i].name;
        json_object(out, NULL);
        json_string(out, "name", name ? name : "");
        json_int(out, "reached", stop->reached);
        json_int(out, "fell", stop->fell);
        write_decimal(out, "meanlevel", mean_of(stop->levels, stop->heroes));
        write_decimal(out, "hppercent", 100 * mean_of(stop->hp, stop->max_hp));
        write_decimal(out, "sppercent", 100 * mean_of(stop->sp, stop->max_sp));
        json_end_object(out);
    }
    json_end_list(out);
    json_list(out, "boons");
    for (uint32_t i = 0; i < tally->pack->counts[PACK_PROPERTIES]; i++)
        if (tally->boons[i].battles)
            write_named_outcomes(out, tally->pack->properties[i].name, &tally->boons[i]);
    json_end_list(out);
}
