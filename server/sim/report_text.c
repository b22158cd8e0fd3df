#include <inttypes.h>
#include <stdlib.h>

#include "common/text/utf8.h"
#include "protocol/words.h"
#include "server/sim/report_parts.h"

enum { NAME_WIDTH = 24, HISTOGRAM_ROWS = 20, HISTOGRAM_WIDTH = 40 };

void add_name(buffer *out, const char *name)
{
    size_t length = utf8_count(name);
    buffer_add_format(out, "%s%*s", name, length < NAME_WIDTH ? (int)(NAME_WIDTH - length) : 0, "");
}

static estimate win_rate(const outcome_counts *counts)
{
    return estimate_rate(counts->victories, counts->battles);
}

static estimate difference(const sim_match *match)
{
    return estimate_paired_difference(match->won_only_by[0], match->won_only_by[1],
                                      match->tallies[0].total.battles);
}

void add_outcome_heading(buffer *out, const char *first, const char *counted)
{
    buffer_add_char(out, '\n');
    add_name(out, first);
    buffer_add_format(out, " %8s  won %%   95 %% interval  draws  rounds      XP\n", counted);
}

void add_outcome_row(buffer *out, const outcome_counts *counts)
{
    estimate won = win_rate(counts);
    buffer_add_format(out, " %8" PRId64 " %6.1f  %5.1f to %5.1f %6" PRId64 " %7.1f %7.0f\n",
                      counts->battles, won.value, won.low, won.high, counts->draws,
                      mean_of(counts->rounds, counts->battles),
                      mean_of(counts->xp, counts->victories));
}

static const char *run_word(const sim_plan *plan)
{
    return plan->is_journey ? "journey" : "battle";
}

static void add_summary(buffer *out, const sim_plan *plan, const sim_tally *tally)
{
    const outcome_counts *total = &tally->total;
    estimate won = win_rate(total);
    buffer_add_format(out, "\nWin rate %.1f %% (95 %% confidence: %.1f to %.1f)\n", won.value,
                      won.low, won.high);
    buffer_add_format(out, "Victories %" PRId64 ", defeats %" PRId64 ", draws %" PRId64 "\n",
                      total->victories, total->defeats, total->draws);
    buffer_add_format(out, "A %s takes %.1f rounds and %.1f actions; a victory gives %.0f XP\n",
                      run_word(plan), mean_of(total->rounds, total->battles),
                      mean_of(total->actions, total->battles),
                      mean_of(total->xp, total->victories));
    if (tally->pack->teamwork.enabled)
        buffer_add_format(out, "It has %.1f guards, %.1f baton passes and %.1f all-out attacks\n",
                          mean_of(tally->guards, total->battles),
                          mean_of(tally->batons, total->battles),
                          mean_of(tally->all_outs, total->battles));
    if (total->wipeouts)
        buffer_add_format(out, "Defeats before any hero could act: %" PRId64 "\n", total->wipeouts);
    if (tally->first_defeat >= 0)
        buffer_add_format(out, "To see the first defeat, add --explain --battle %" PRId64 "\n",
                          tally->first_defeat + 1);
}

static void add_encounters(buffer *out, const sim_tally *tally)
{
    add_outcome_heading(out, "Encounter", "battles");
    for (uint32_t i = 0; i < tally->pack->counts[PACK_ENCOUNTERS]; i++) {
        if (tally->encounters[i].battles) {
            add_name(out, tally->pack->encounters[i].name);
            add_outcome_row(out, &tally->encounters[i]);
        }
    }
}

static void add_histogram(buffer *out, const sim_tally *tally)
{
    int32_t shortest = 0, longest = tally->pack->max_rounds;
    while (!tally->lengths[shortest])
        shortest++;
    while (!tally->lengths[longest])
        longest--;
    /* A few very long battles share the last row, so that they do not flatten all the others. */
    int32_t usual = longest;
    for (int64_t tail = tally->lengths[usual]; tail * 100 < tally->total.battles;)
        tail += tally->lengths[--usual];
    int32_t step = (usual - shortest) / HISTOGRAM_ROWS + 1, last = (usual - shortest) / step;
    int64_t rows[HISTOGRAM_ROWS] = {0}, tallest = 1;
    for (int32_t rounds = shortest; rounds <= longest; rounds++) {
        int64_t *row = &rows[rounds < usual ? (rounds - shortest) / step : last];
        *row += tally->lengths[rounds];
        tallest = *row > tallest ? *row : tallest;
    }
    buffer_add_text(out, "\nRounds       battles\n");
    for (int32_t row = 0; row <= last; row++) {
        int32_t from = shortest + row * step, to = row == last ? longest : from + step - 1;
        char label[2 * INT_TEXT_BYTES];
        snprintf(label, sizeof label, from == to ? "%d" : "%d-%d", from, to);
        buffer_add_format(out, "%-11s %8" PRId64 "%s", label, rows[row], rows[row] ? " " : "");
        for (int64_t drawn = 0; drawn * tallest < rows[row] * HISTOGRAM_WIDTH; drawn++)
            buffer_add_char(out, '#');
        buffer_add_char(out, '\n');
    }
}

static void add_use_heading(buffer *out, const sim_plan *plan, const char *who, const char *last)
{
    char first[NAME_WIDTH];
    snprintf(first, sizeof first, "%s, per %s", who, run_word(plan));
    buffer_add_char(out, '\n');
    add_name(out, first);
    buffer_add_format(out, "    uses   damage  healing  misses   downs %9s\n", last);
}

static void add_use_row(buffer *out, const char *name, const use_counts *counts, int64_t battles)
{
    add_name(out, name);
    buffer_add_format(out, " %7.2f %8.0f %8.0f %7.2f %7.2f", mean_of(counts->uses, battles),
                      mean_of(counts->damage, battles), mean_of(counts->healing, battles),
                      mean_of(counts->misses, battles), mean_of(counts->knockdowns, battles));
}

static void add_heroes(buffer *out, const sim_plan *plan, const sim_tally *tally)
{
    add_use_heading(out, plan, "Hero", "falls");
    for (int seat = 0; seat < plan->hero_count; seat++) {
        add_use_row(out, tally->pack->creatures[plan->party.heroes[seat].creature].name,
                    &tally->heroes[seat], tally->total.battles);
        buffer_add_format(out, " %9.2f\n", mean_of(tally->hero_losses[seat], tally->total.battles));
    }
}

static void add_sources(buffer *out, const sim_plan *plan, const sim_tally *tally, sim_side side)
{
    add_use_heading(out, plan, side == SIDE_PARTY ? "Party" : "Foes", "dmg/use");
    size_t count;
    source_row *rows = sim_tally_sources(tally, side, &count);
    for (const source_row *row = rows; row < rows + count; row++) {
        add_use_row(out, row->name, &row->counts, tally->total.battles);
        if (row->counts.uses && row->counts.damage)
            buffer_add_format(out, " %9.0f", mean_of(row->counts.damage, row->counts.uses));
        buffer_add_char(out, '\n');
    }
    free(rows);
}

static void add_player(buffer *out, const sim_plan *plan)
{
    buffer_add_format(out, ", played by %s", ai_words[plan->ai]);
    if (plan->idle_seat != NOBODY)
        buffer_add_format(
            out, "; %s only passes",
            plan->party.pack->creatures[plan->party.heroes[plan->idle_seat].creature].name);
    buffer_add_char(out, '\n');
}

static void add_foes(buffer *out, const sim_plan *plan)
{
    const pack *pack = plan->party.pack;
    if (plan->is_journey) {
        buffer_add_format(out, "Journey: %s, on %s", pack->journeys[plan->journey].name,
                          difficulty_name(plan->difficulty));
        return;
    }
    buffer_add_text(out, "Foes:    ");
    if (!plan->setup.enemy_count)
        buffer_add_format(out, "powerlevel %d", plan->setup.powerlevel);
    for (int i = 0; i < plan->setup.enemy_count; i++)
        buffer_add_format(out, "%s%s", i ? ", " : "", pack->creatures[plan->setup.enemies[i]].name);
}

static void add_result(buffer *out, const sim_report *report, int which)
{
    const sim_plan *plan = &report->matches[0].plans[which];
    const sim_tally *tally = &report->matches[0].tallies[which];
    buffer_add_format(out, "Pack:    %s\nParty:   ", report->pack_labels[which]);
    sim_add_party(out, plan);
    add_player(out, plan);
    add_foes(out, plan);
    buffer_add_format(out, "\n%s %" PRId64 " from seed \"%s\"\n",
                      plan->is_journey ? "Runs:   " : "Battles:", tally->total.battles,
                      report->seed);
    add_summary(out, plan, tally);
    if (plan->is_journey) {
        add_journey_stops(out, plan, tally);
        add_journey_boons(out, tally);
    }
    if (plan->is_journey || !plan->setup.enemy_count)
        add_encounters(out, tally);
    if (!plan->is_journey)
        add_histogram(out, tally);
    add_heroes(out, plan, tally);
    add_sources(out, plan, tally, SIDE_PARTY);
    add_sources(out, plan, tally, SIDE_FOES);
}

static void add_comparison(buffer *out, const sim_report *report)
{
    const sim_match *match = &report->matches[0];
    add_outcome_heading(out, "On the same seeds",
                        match->plans[0].is_journey ? "journeys" : "battles");
    for (int which = 0; which < match->pack_count; which++) {
        add_name(out, report->pack_labels[which]);
        add_outcome_row(out, &match->tallies[which].total);
    }
    estimate change = difference(match);
    buffer_add_format(out, "\nDifference %+.1f points (95 %% confidence: %+.1f to %+.1f)\n",
                      change.value, change.low, change.high);
    buffer_add_format(out,
                      "Won only with the first: %" PRId64 "; only with the second: %" PRId64 "\n",
                      match->won_only_by[0], match->won_only_by[1]);
}

static void add_comparison_row(buffer *out, const sim_match *match)
{
    for (int which = 0; which < match->pack_count; which++) {
        const outcome_counts *total = &match->tallies[which].total;
        buffer_add_format(out, " %8.1f %7.1f", win_rate(total).value,
                          mean_of(total->rounds, total->battles));
    }
    estimate change = difference(match);
    buffer_add_format(out, " %+7.1f  %+6.1f to %+6.1f\n", change.value, change.low, change.high);
}

static void add_table(buffer *out, const sim_report *report)
{
    const sim_match *first = &report->matches[0];
    bool compares = first->pack_count > 1;
    if (compares)
        buffer_add_format(out, "Pack A:  %s\nPack B:  %s\n", report->pack_labels[0],
                          report->pack_labels[1]);
    else
        buffer_add_format(out, "Pack:    %s\n", report->pack_labels[0]);
    const sim_plan *plan = &first->plans[0];
    for (int seat = 0; seat < plan->hero_count; seat++)
        buffer_add_format(out, "%s%s", seat ? ", " : "Party:   ",
                          plan->party.pack->creatures[plan->party.heroes[seat].creature].name);
    add_player(out, plan);
    buffer_add_format(out, "Battles: %" PRId64 " a powerlevel from seed \"%s\"\n",
                      first->tallies[0].total.battles, report->seed);
    if (compares)
        buffer_add_text(out, "\nPowerlevel  level  A won %  rounds  B won %  rounds   B - A"
                             "     95 % interval\n");
    else
        add_outcome_heading(out, "Powerlevel  level", "battles");
    for (const sim_match *match = first; match < first + report->match_count; match++) {
        buffer_add_format(out, "%10d %6d", match->plans[0].setup.powerlevel,
                          match->plans[0].party.heroes[0].level);
        if (compares) {
            add_comparison_row(out, match);
        } else {
            buffer_add_format(out, "%*s", NAME_WIDTH - (int)strlen("Powerlevel  level"), "");
            add_outcome_row(out, &match->tallies[0].total);
        }
    }
}

void sim_report_text(buffer *out, const sim_report *report)
{
    if (report->is_table) {
        add_table(out, report);
        return;
    }
    add_result(out, report, 0);
    if (report->matches[0].pack_count > 1) {
        buffer_add_char(out, '\n');
        add_result(out, report, 1);
        add_comparison(out, report);
    }
}
