#include <math.h>
#include <stdlib.h>

#include "common/script/script.h"
#include "common/text/json_write.h"
#include "protocol/words.h"
#include "server/sim/report_parts.h"

enum { REPORT_FORMAT = 1 };

void write_decimal(buffer *out, const char *key, double value)
{
    json_milli(out, key, llround(value * MILLI));
}

static void write_estimate(buffer *out, const char *key, estimate estimate)
{
    json_object(out, key);
    write_decimal(out, "percent", estimate.value);
    write_decimal(out, "low", estimate.low);
    write_decimal(out, "high", estimate.high);
    json_end_object(out);
}

static void write_outcomes(buffer *out, const outcome_counts *counts)
{
    json_int(out, "battles", counts->battles);
    json_int(out, "victories", counts->victories);
    json_int(out, "defeats", counts->defeats);
    json_int(out, "draws", counts->draws);
    json_int(out, "wipeouts", counts->wipeouts);
    json_int(out, "actions", counts->actions);
    write_estimate(out, "winrate", estimate_rate(counts->victories, counts->battles));
    write_decimal(out, "meanrounds", mean_of(counts->rounds, counts->battles));
    write_decimal(out, "meanxp", mean_of(counts->xp, counts->victories));
}

void write_named_outcomes(buffer *out, const char *name, const outcome_counts *counts)
{
    json_object(out, NULL);
    json_string(out, "name", name);
    write_outcomes(out, counts);
    json_end_object(out);
}

static void write_uses(buffer *out, const use_counts *counts)
{
    json_int(out, "uses", counts->uses);
    json_int(out, "damage", counts->damage);
    json_int(out, "healing", counts->healing);
    json_int(out, "misses", counts->misses);
    json_int(out, "knockdowns", counts->knockdowns);
}

static void write_party(buffer *out, const sim_plan *plan, const sim_tally *tally)
{
    json_list(out, "party");
    for (int seat = 0; seat < plan->hero_count; seat++) {
        const hero *hero = &plan->party.heroes[seat];
        json_object(out, NULL);
        json_string(out, "name", tally->pack->creatures[hero->creature].name);
        json_int(out, "level", hero->level);
        write_uses(out, &tally->heroes[seat]);
        json_int(out, "losses", tally->hero_losses[seat]);
        json_end_object(out);
    }
    json_end_list(out);
}

static void write_foes(buffer *out, const sim_plan *plan, const sim_tally *tally)
{
    json_list(out, "enemies");
    for (int i = 0; i < plan->setup.enemy_count; i++)
        json_string(out, NULL, tally->pack->creatures[plan->setup.enemies[i]].name);
    json_end_list(out);
    json_list(out, "encounters");
    for (uint32_t i = 0; i < tally->pack->counts[PACK_ENCOUNTERS]; i++)
        if (tally->encounters[i].battles)
            write_named_outcomes(out, tally->pack->encounters[i].name, &tally->encounters[i]);
    json_end_list(out);
}

static void write_lengths(buffer *out, const sim_tally *tally)
{
    json_list(out, "lengths");
    for (int32_t rounds = 0; rounds <= tally->pack->max_rounds; rounds++) {
        if (!tally->lengths[rounds])
            continue;
        json_object(out, NULL);
        json_int(out, "rounds", rounds);
        json_int(out, "battles", tally->lengths[rounds]);
        json_end_object(out);
    }
    json_end_list(out);
}

static void write_sources(buffer *out, const sim_tally *tally)
{
    json_list(out, "spells");
    for (sim_side side = 0; side < SIDE_COUNT; side++) {
        size_t count;
        source_row *rows = sim_tally_sources(tally, side, &count);
        for (size_t i = 0; i < count; i++) {
            json_object(out, NULL);
            json_string(out, "name", rows[i].name);
            json_string(out, "kind", rows[i].kind);
            json_string(out, "side", side == SIDE_PARTY ? "party" : "foes");
            write_uses(out, &rows[i].counts);
            json_end_object(out);
        }
        free(rows);
    }
    json_end_list(out);
}

static void write_result(buffer *out, const sim_report *report, const sim_match *match, int which)
{
    const sim_plan *plan = &match->plans[which];
    const sim_tally *tally = &match->tallies[which];
    json_string(out, "pack", report->pack_labels[which]);
    json_int(out, "powerlevel", plan->is_journey ? -1 : plan->setup.powerlevel);
    if (plan->is_journey)
        write_journey(out, plan, tally);
    write_outcomes(out, &tally->total);
    json_int(out, "passes", tally->passes);
    json_int(out, "guards", tally->guards);
    json_int(out, "batons", tally->batons);
    json_int(out, "allouts", tally->all_outs);
    json_int(out, "firstdefeat", tally->first_defeat < 0 ? -1 : tally->first_defeat + 1);
    write_party(out, plan, tally);
    write_foes(out, plan, tally);
    write_lengths(out, tally);
    write_sources(out, tally);
}

static void write_match(buffer *out, const sim_report *report, const sim_match *match)
{
    write_result(out, report, match, 0);
    if (match->pack_count == 1)
        return;
    json_object(out, "against");
    write_result(out, report, match, 1);
    json_int(out, "gained", match->won_only_by[1]);
    json_int(out, "lost", match->won_only_by[0]);
    write_estimate(out, "difference",
                   estimate_paired_difference(match->won_only_by[0], match->won_only_by[1],
                                              match->tallies[0].total.battles));
    json_end_object(out);
}

static void write_table(buffer *out, const sim_report *report)
{
    outcome_counts total = {0};
    for (size_t i = 0; i < report->match_count; i++)
        outcome_counts_add(&total, &report->matches[i].tallies[0].total);
    write_outcomes(out, &total);
    json_list(out, "powerlevels");
    for (size_t i = 0; i < report->match_count; i++) {
        json_object(out, NULL);
        write_match(out, report, &report->matches[i]);
        json_end_object(out);
    }
    json_end_list(out);
}

static void write_failure(void *out, const pack *pack, const script_failure *failure)
{
    (void)pack;
    json_object(out, NULL);
    json_string(out, "file", failure->file);
    json_int(out, "line", failure->line);
    json_string(out, "hook", failure->hook);
    json_string(out, "message", failure->message);
    json_string(out, "stack", failure->stack);
    json_int(out, "count", (int64_t)failure->count);
    json_end_object(out);
}

void sim_report_json(buffer *out, const sim_report *report)
{
    json_object(out, NULL);
    json_int(out, "format", REPORT_FORMAT);
    json_string(out, "seed", report->seed);
    json_string(out, "ai", ai_words[report->matches[0].plans[0].ai]);
    if (report->is_table)
        write_table(out, report);
    else
        write_match(out, report, &report->matches[0]);
    json_list(out, "failures");
    for (int i = 0; i < report->matches[0].pack_count; i++)
        script_list_failures(report->matches[0].plans[i].party.pack, write_failure, out);
    json_end_list(out);
    json_end_document(out);
    buffer_add_char(out, '\n');
}
