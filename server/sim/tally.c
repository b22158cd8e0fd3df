#include "server/sim/tally.h"

#include <stdlib.h>

#include "common/text/alloc.h"

void sim_tally_init(sim_tally *tally, const pack *pack)
{
    *tally = (sim_tally){.pack = pack, .first_defeat = -1};
    for (source_kind kind = 0; kind < SOURCE_KIND_COUNT; kind++)
        tally->first_source[kind + 1] = tally->first_source[kind] + event_source_count(pack, kind);
    for (int side = 0; side < SIDE_COUNT; side++)
        tally->sources[side] =
            alloc_zeroed(tally->first_source[SOURCE_KIND_COUNT], sizeof(use_counts));
    tally->encounters = alloc_zeroed(pack->counts[PACK_ENCOUNTERS] + 1, sizeof(outcome_counts));
    tally->boons = alloc_zeroed(pack->counts[PACK_PROPERTIES] + 1, sizeof(outcome_counts));
    tally->lengths = alloc_zeroed((size_t)pack->max_rounds + 1, sizeof(int64_t));
}

void sim_tally_free(sim_tally *tally)
{
    for (int side = 0; side < SIDE_COUNT; side++)
        free(tally->sources[side]);
    free(tally->encounters);
    free(tally->boons);
    free(tally->lengths);
}

void outcome_counts_add(outcome_counts *into, const outcome_counts *from)
{
    into->battles += from->battles;
    into->victories += from->victories;
    into->defeats += from->defeats;
    into->draws += from->draws;
    into->wipeouts += from->wipeouts;
    into->rounds += from->rounds;
    into->actions += from->actions;
    into->xp += from->xp;
}

static void use_counts_add(use_counts *into, const use_counts *from)
{
    into->uses += from->uses;
    into->damage += from->damage;
    into->healing += from->healing;
    into->misses += from->misses;
    into->knockdowns += from->knockdowns;
}

static void stop_counts_add(stop_counts *into, const stop_counts *from)
{
    into->reached += from->reached;
    into->fell += from->fell;
    into->heroes += from->heroes;
    into->levels += from->levels;
    into->hp += from->hp;
    into->max_hp += from->max_hp;
    into->sp += from->sp;
    into->max_sp += from->max_sp;
}

static void note_defeat(sim_tally *tally, int64_t number)
{
    if (number >= 0 && (tally->first_defeat < 0 || number < tally->first_defeat))
        tally->first_defeat = number;
}

void sim_tally_merge(sim_tally *into, const sim_tally *from)
{
    outcome_counts_add(&into->total, &from->total);
    for (uint32_t i = 0; i < into->pack->counts[PACK_ENCOUNTERS]; i++)
        outcome_counts_add(&into->encounters[i], &from->encounters[i]);
    for (int32_t rounds = 0; rounds <= into->pack->max_rounds; rounds++)
        into->lengths[rounds] += from->lengths[rounds];
    note_defeat(into, from->first_defeat);
    into->passes += from->passes;
    into->guards += from->guards;
    into->batons += from->batons;
    into->all_outs += from->all_outs;
    for (int i = 0; i < PACK_MAX_STOPS; i++)
        stop_counts_add(&into->stops[i], &from->stops[i]);
    for (uint32_t i = 0; i < into->pack->counts[PACK_PROPERTIES]; i++)
        outcome_counts_add(&into->boons[i], &from->boons[i]);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        use_counts_add(&into->heroes[seat], &from->heroes[seat]);
        into->hero_losses[seat] += from->hero_losses[seat];
    }
    for (int side = 0; side < SIDE_COUNT; side++)
        for (uint32_t i = 0; i < into->first_source[SOURCE_KIND_COUNT]; i++)
            use_counts_add(&into->sources[side][i], &from->sources[side][i]);
}

/* What the report calls a source that is somebody's doing; NULL for any other. */
static const char *action_word(source_kind kind)
{
    static const char *const words[SOURCE_KIND_COUNT] = {
        [SOURCE_SPELL] = "spell",    [SOURCE_ITEM] = "item",      [SOURCE_ATTACK] = "attack",
        [SOURCE_UNARMED] = "attack", [SOURCE_ALL_OUT] = "attack", [SOURCE_CREATURE] = "script"};
    return words[kind];
}

static void count_use(use_counts *counts, const combat_event *event)
{
    counts->uses += event->opens_action;
    counts->misses += event->kind == EVENT_MISS;
    if (event->kind != EVENT_DAMAGE || event->attribute != ATTRIBUTE_HP)
        return;
    counts->knockdowns += event->down;
    if (event->amount > 0 && !event->repelled)
        counts->damage += event->amount;
    else if (event->amount < 0 && !event->drained)
        counts->healing -= event->amount;
}

static void count_event(sim_tally *tally, const participant *participants,
                        const combat_event *event)
{
    tally->all_outs += event->kind == EVENT_ALL_OUT;
    uint32_t source = tally->first_source[event->source.kind] + event->source.index;
    if (event->kind == EVENT_ELIMINATED || event->kind == EVENT_FLED) {
        if (participants[event->target].seat != NOBODY)
            tally->hero_losses[participants[event->target].seat]++;
    } else if (event->kind == EVENT_PASS) {
        tally->passes++;
    } else if (event->kind == EVENT_GUARD) {
        tally->guards++;
    } else if (event->kind == EVENT_BATON) {
        tally->batons++;
    } else if (action_word(event->source.kind) && event->caster != NOBODY) {
        int8_t seat = participants[event->caster].seat;
        count_use(
            &tally->sources[participants[event->caster].in_party ? SIDE_PARTY : SIDE_FOES][source],
            event);
        if (seat != NOBODY)
            count_use(&tally->heroes[seat], event);
    } else if (event->kind == EVENT_DAMAGE && event->amount > 0) {
        /* Poison and the like have no caster, so they count for the victim's opponents. */
        bool hurt_a_foe = !participants[event->target].in_party;
        count_use(&tally->sources[hurt_a_foe ? SIDE_PARTY : SIDE_FOES][source], event);
    }
}

static void count_arrival(stop_counts *stop, const sim_playing *playing)
{
    for (int seat = 0; seat < playing->plan->hero_count; seat++) {
        hero_gauges gauges = journey_gauges(&playing->journey, &playing->party, seat);
        stop_counts_add(stop, &(stop_counts){.heroes = 1,
                                             .levels = playing->party.heroes[seat].level,
                                             .hp = gauges.hp,
                                             .max_hp = gauges.max_hp,
                                             .sp = gauges.sp,
                                             .max_sp = gauges.max_sp});
    }
}

static outcome_counts count_battle(sim_tally *tally, sim_playing *playing)
{
    const battle *battle = &playing->battle;
    if (playing->journey.phase == JOURNEY_FIGHTING)
        count_arrival(&tally->stops[playing->journey.stop], playing);
    do {
        for (uint32_t i = 0; i < playing->events.count; i++)
            count_event(tally, battle->participants, &playing->events.list[i]);
    } while (sim_step(playing));

    outcome_counts counts = {
        .battles = 1,
        .victories = battle->outcome == OUTCOME_VICTORY,
        .defeats = battle->outcome == OUTCOME_DEFEAT,
        .draws = battle->outcome == OUTCOME_DRAW,
        .wipeouts = battle->outcome == OUTCOME_DEFEAT && !playing->hero_acted,
        .rounds = battle->round < tally->pack->max_rounds ? battle->round : tally->pack->max_rounds,
        .actions = battle->actions,
        .xp = battle->rewards.xp,
    };
    if (battle->encounter != PACK_NONE)
        outcome_counts_add(&tally->encounters[battle->encounter], &counts);
    tally->lengths[counts.rounds]++;
    return counts;
}

static void count_journey(sim_tally *tally, const journey *journey, const outcome_counts *run)
{
    for (int stop = 0; stop <= journey->stop; stop++)
        tally->stops[stop].reached++;
    tally->stops[journey->stop].fell += journey->phase != JOURNEY_WON;
    for (int i = 0; i < journey->boons.count; i++)
        outcome_counts_add(&tally->boons[journey->boons.properties[i]], run);
}

battle_outcome sim_tally_play(sim_tally *tally, sim_playing *playing, const sim_plan *plan,
                              int64_t number)
{
    outcome_counts run = {0};
    sim_begin(playing, plan, (uint64_t)number);
    while (sim_next_battle(playing)) {
        outcome_counts counts = count_battle(tally, playing);
        outcome_counts_add(&run, &counts);
    }
    /* Only the last battle of a run can have been lost. */
    run.battles = 1;
    run.victories = playing->battle.outcome == OUTCOME_VICTORY;
    run.xp *= run.victories;
    if (run.defeats)
        note_defeat(tally, number);
    outcome_counts_add(&tally->total, &run);
    if (plan->is_journey)
        count_journey(tally, &playing->journey, &run);
    return playing->battle.outcome;
}

static int by_name(const void *left, const void *right)
{
    const source_row *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->kind, b->kind);
}

static int by_damage(const void *left, const void *right)
{
    const use_counts *a = &((const source_row *)left)->counts;
    const use_counts *b = &((const source_row *)right)->counts;
    if (a->damage != b->damage)
        return a->damage > b->damage ? -1 : 1;
    if (a->uses != b->uses)
        return a->uses > b->uses ? -1 : 1;
    return by_name(left, right);
}

/* Two creatures' attacks may share a name; a designer wants one row for "Bite". */
static size_t merge_namesakes(source_row *rows, size_t count)
{
    qsort(rows, count, sizeof *rows, by_name);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept && by_name(&rows[kept - 1], &rows[i]) == 0)
            use_counts_add(&rows[kept - 1].counts, &rows[i].counts);
        else
            rows[kept++] = rows[i];
    }
    return kept;
}

source_row *sim_tally_sources(const sim_tally *tally, sim_side side, size_t *count)
{
    source_row *rows = alloc_zeroed(tally->first_source[SOURCE_KIND_COUNT], sizeof *rows);
    size_t found = 0;
    for (source_kind kind = 0; kind < SOURCE_KIND_COUNT; kind++) {
        const use_counts *counts = tally->sources[side] + tally->first_source[kind];
        for (uint32_t i = 0; i < event_source_count(tally->pack, kind); i++)
            if (counts[i].uses || counts[i].damage)
                rows[found++] =
                    (source_row){event_source_name(tally->pack, (event_source){kind, i}),
                                 action_word(kind) ? action_word(kind) : "effect", counts[i]};
    }
    *count = merge_namesakes(rows, found);
    qsort(rows, *count, sizeof *rows, by_damage);
    return rows;
}
