/* How records of version 1 end: with one counted span under tag 0, which holds a tagged block for
 * each part that was in use, in the order of the tags. */
#include "common/combat/choice/cooldown.h"
#include "common/combat/party/level.h"
#include "common/combat/save/record.h"

typedef struct block_list {
    binary_reader rest, body;
} block_list;

static block_list open_blocks(binary_reader *in)
{
    block_list list = {0};
    record_require(in, binary_get_block(in, 0, &list.rest));
    return list;
}

/* Finishes the block before, and finds this one for `body`. */
static bool has_block(block_list *list, int tag)
{
    binary_finish_block(&list->rest, &list->body);
    return binary_get_block(&list->rest, tag, &list->body);
}

static void close_blocks(binary_reader *in, block_list *list)
{
    binary_finish_block(&list->rest, &list->body);
    binary_finish_block(in, &list->rest);
}

void version_1_get_party(binary_reader *in, bool has_blocks, party *party)
{
    if (party->stocked_seats)
        level_record_highest(party);
    if (!has_blocks)
        return;
    block_list list = open_blocks(in);
    if (has_block(&list, 1))
        record_get_level(&list.body, party);
    if (has_block(&list, 2))
        record_get_vitals(&list.body, party);
    close_blocks(in, &list);
}

void version_1_get_setup(binary_reader *in, const pack *pack, battle_setup *setup)
{
    block_list list = open_blocks(in);
    setup->has_encounter = has_block(&list, 1);
    if (setup->has_encounter)
        setup->encounter = record_get_index(&list.body, pack, PACK_ENCOUNTERS);
    if (has_block(&list, 2))
        record_get_boons(&list.body, pack, setup);
    if (has_block(&list, 3))
        record_get_difficulty(&list.body, setup);
    close_blocks(in, &list);
}

void version_1_get_battle(binary_reader *in, battle *battle)
{
    block_list list = open_blocks(in);
    if (has_block(&list, 1))
        record_get_stakes(&list.body, battle);
    if (has_block(&list, 2))
        record_get_chain(&list.body, battle);
    close_blocks(in, &list);
}

/* The set of places in the creature's list of spells, then the turns of each. */
static void get_cooldowns_by_place(binary_reader *in, const creature_def *creature,
                                   participant *who)
{
    FOR_EACH_IN (at, (uint32_t)binary_get_int(in, 1, UINT32_MAX)) {
        uint8_t turns = (uint8_t)record_get(in, 1, UINT8_MAX);
        if (record_require(in, at < creature->spell_count))
            cooldown_start(who, creature->spells[at].spell, turns);
    }
}

void version_1_get_participant(binary_reader *in, const pack *pack, participant *who)
{
    block_list list = open_blocks(in);
    if (has_block(&list, 1))
        record_get_origin(&list.body, pack, who);
    if (has_block(&list, 2))
        record_get_scale(&list.body, who);
    if (has_block(&list, 3))
        who->guarding = record_get(&list.body, 1, 1);
    if (!in->failed && has_block(&list, 4))
        get_cooldowns_by_place(&list.body, &pack->creatures[who->creature], who);
    if (has_block(&list, 5))
        record_get_memory(&list.body, who);
    close_blocks(in, &list);
}
