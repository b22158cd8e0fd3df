/* A troop's powerlevel is the lowest level at which the starting party should beat it. Playing
 * every troop at every level would take too long, so the bots' forecast ranks them, and only the
 * fights that a new party would be offered are then played. */
#include <stdlib.h>

#include "common/combat/ai/survey.h"
#include "common/combat/party.h"
#include "common/combat/turn/roster.h"
#include "common/combat/turn/sides.h"
#include "common/text/alloc.h"
#include "server/import/conversion.h"

enum { TRIAL_BATTLES = 8, MOST_TRIALS = 24, MOST_ROUNDS = 30, BEYOND_REACH = LAST_LEVEL + 1 };

/* One foe against the whole party at one level. */
typedef struct duel {
    bool is_known;
    float rounds; /* until it falls */
    float toll;   /* the share of the party's HP that it takes in a round */
} duel;

typedef struct ladder {
    const pack *pack;
    party party; /* as the game starts */
    int32_t starting_level;
    duel *duels; /* for each creature, for each level */
    battle battle;
    combat_events events;
} ladder;

static duel forecast_duel(ladder *ladder, pack_index creature, int32_t level)
{
    battle *bout = &ladder->battle;
    roster_clear(bout, ladder->pack);
    for (int seat = 0; seat < PARTY_SEATS && ladder->party.heroes[seat].creature != PACK_NONE;
         seat++) {
        hero raised = ladder->party.heroes[seat];
        raised.level = (int32_t)clamp(level + raised.level - ladder->starting_level, 1,
                                      level_highest(ladder->pack, raised.creature));
        roster_add_hero(bout, &raised, seat, NULL)->stamina = 0;
    }
    int foe = bout->participant_count;
    const participant *who = roster_add(bout, creature, false);
    sides_gather(bout);
    const play play = {.battle = bout, .pack = ladder->pack, .forecasting = true};
    int64_t dealt = 1, taken = 0, hp = 0;
    FOR_EACH_IN (index, bout->party_set) {
        dealt += greater(0, survey_best_blow(&play, index, foe));
        taken += greater(0, survey_best_blow(&play, foe, index));
        hp += bout->participants[index].hp;
    }
    return (duel){true, (float)who->hp * MILLI / (float)dealt,
                  (float)taken / (float)(MILLI * hp * foe)};
}

/* The share of its HP that the party loses while it fells the foes one by one. */
static double forecast_loss(ladder *ladder, index_list foes, int32_t level)
{
    double rounds = 0, loss = 0;
    for (int at = 0; at < foes.count; at++) {
        duel *known = &ladder->duels[foes.entries[at] * BEYOND_REACH + level];
        if (!known->is_known)
            *known = forecast_duel(ladder, foes.entries[at], level);
        rounds += known->rounds;
        loss += (rounds + 1) * known->toll;
    }
    return rounds > MOST_ROUNDS ? rounds : loss;
}

static int32_t level_needed(ladder *ladder, index_list foes)
{
    const double affordable_loss = 0.7;
    int32_t low = 1, high = BEYOND_REACH;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (forecast_loss(ladder, foes, middle) <= affordable_loss)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static bool is_won_reliably(ladder *ladder, index_list foes)
{
    battle *battle = &ladder->battle;
    battle_setup setup = {.enemy_count = (uint8_t)foes.count};
    memcpy(setup.enemies, foes.entries, foes.count * sizeof *foes.entries);
    int losses = 0;
    for (; setup.seed[0] < TRIAL_BATTLES && losses <= 1; setup.seed[0]++) {
        party party = ladder->party;
        combat_start(battle, &party, &setup, &ladder->events);
        while (battle->outcome == OUTCOME_NONE && battle->round <= MOST_ROUNDS) {
            combat_input input = {.kind = battle->waiting ? INPUT_AI : INPUT_CONTINUE,
                                  .actor = battle->open,
                                  .ai = AI_TACTICIAN};
            combat_apply(battle, &input, &ladder->events);
        }
        losses += battle->outcome != OUTCOME_VICTORY;
    }
    return losses <= 1;
}

typedef struct rung {
    cJSON *entry;
    index_list foes;
    int32_t level;
    double loss; /* at the starting level */
} rung;

static int by_strength(const void *left_rung, const void *right_rung)
{
    const rung *left = left_rung, *right = right_rung;
    if (left->level != right->level)
        return left->level - right->level;
    if (left->loss != right->loss)
        return left->loss < right->loss ? -1 : 1;
    return strcmp(json_get_text(left->entry, "name"), json_get_text(right->entry, "name"));
}

/* From the hardest that a new party could be offered down: one that it loses moves up a level.
 * False if it won none. */
static bool try_first_fights(ladder *ladder, rung *rungs, size_t count)
{
    int trials = 0;
    int32_t offered = 0;
    for (size_t at = count; at-- > 0 && trials < MOST_TRIALS && rungs[at].level >= offered;) {
        if (rungs[at].level > ladder->starting_level)
            continue;
        trials++;
        if (is_won_reliably(ladder, rungs[at].foes))
            offered = rungs[at].level;
        else
            rungs[at].level = ladder->starting_level + 1;
    }
    /* The forecast is cautious, so the easiest of the others may do. */
    for (size_t at = 0; !offered && at < count && at < 3; at++)
        if (is_won_reliably(ladder, rungs[at].foes))
            offered = rungs[at].level = ladder->starting_level;
    return offered;
}

static void add_first_fight(conversion *work, ladder *ladder)
{
    const pack *pack = ladder->pack;
    pack_index weakest = PACK_NONE;
    double least = 0;
    for (pack_index creature = 0; creature < pack->counts[PACK_CREATURES]; creature++) {
        if (pack->creatures[creature].playable)
            continue;
        double loss = forecast_loss(ladder, (index_list){&creature, 1}, ladder->starting_level);
        if (weakest == PACK_NONE || loss < least) {
            weakest = creature;
            least = loss;
        }
    }
    if (weakest == PACK_NONE || !is_won_reliably(ladder, (index_list){&weakest, 1})) {
        report_note(work, weakest == PACK_NONE ? "The game has no enemy to fight."
                                               : "The starting party beats no enemy by itself. Add "
                                                 "bots, or raise the heroes' level.");
        return;
    }
    const char *foe = pack->creatures[weakest].name;
    const char *name = claim_name(work, &work->taken[PACK_ENCOUNTERS], foe);
    cJSON *entry = add_encounter(work, name, cJSON_CreateStringArray(&foe, 1));
    cJSON_SetNumberValue(cJSON_GetObjectItem(entry, "powerlevel"), ladder->starting_level);
    report_note(
        work,
        formatted(work, "The starting party beats no troop, so the encounter %s was added.", name));
}

void rank_encounters(conversion *work, const pack *pack)
{
    ladder *ladder = alloc_zeroed(1, sizeof *ladder);
    ladder->pack = pack;
    ladder->duels = alloc_zeroed((size_t)pack->counts[PACK_CREATURES] * BEYOND_REACH, sizeof(duel));
    party_init(&ladder->party, pack);
    for (int seat = 0; seat < work->starting_count; seat++) {
        party_pick(&ladder->party, seat, pack->heroes.entries[seat]);
        ladder->starting_level += ladder->party.heroes[seat].level;
    }
    ladder->starting_level /= work->starting_count;

    size_t count = 0;
    rung *rungs = alloc_zeroed(pack->counts[PACK_ENCOUNTERS] + 1, sizeof *rungs);
    cJSON *entry;
    cJSON_ArrayForEach (entry, work->files[FILE_TROOPS]) {
        index_list foes = pack->encounters[count].enemies;
        rungs[count++] = (rung){entry, foes, level_needed(ladder, foes),
                                forecast_loss(ladder, foes, ladder->starting_level)};
    }
    qsort(rungs, count, sizeof *rungs, by_strength);
    if (!try_first_fights(ladder, rungs, count))
        add_first_fight(work, ladder);
    for (size_t at = 0; at < count; at++)
        cJSON_SetNumberValue(cJSON_GetObjectItem(rungs[at].entry, "powerlevel"), rungs[at].level);
    free(rungs);
    free(ladder->duels);
    free(ladder);
}
