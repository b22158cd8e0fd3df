#include "common/combat/save/record.h"

enum { TAG_OF_LIST = 0 };

unsigned record_blocks_used(const record_block *blocks, const void *record)
{
    unsigned used = 0;
    for (int at = 0; blocks[at].tag; at++)
        used |= (unsigned)blocks[at].is_used(record) << at;
    return used;
}

void record_put_blocks(buffer *out, const record_block *blocks, unsigned used, const void *record)
{
    if (!used)
        return;
    size_t list = binary_begin_block(out, TAG_OF_LIST);
    FOR_EACH_IN (at, used) {
        size_t start = binary_begin_block(out, blocks[at].tag);
        blocks[at].put(out, record);
        binary_end_block(out, start);
    }
    binary_end_block(out, list);
}

void record_get_blocks(binary_reader *in, const pack *pack, const record_block *blocks,
                       void *record)
{
    binary_reader list, body;
    if (!record_require(in, binary_get_block(in, TAG_OF_LIST, &list)))
        return;
    for (; blocks->tag; blocks++) {
        if (binary_get_block(&list, blocks->tag, &body)) {
            blocks->get(&body, pack, record);
            binary_finish_block(&list, &body);
        }
    }
    binary_finish_block(in, &list);
}

bool restore_party_of(binary_reader *in, int version, const pack *pack, party *party)
{
    return record_require(in, version == 1) && restore_party(in, pack, party);
}

bool restore_battle_of(binary_reader *in, int version, const pack *pack, battle *battle)
{
    return record_require(in, version == 1) && restore_battle(in, pack, battle);
}

bool restore_setup_of(binary_reader *in, int version, const pack *pack, battle_setup *setup)
{
    return record_require(in, version == 1) && restore_setup(in, pack, setup);
}

bool restore_input_of(binary_reader *in, int version, const battle *battle, combat_input *input)
{
    return record_require(in, version == 1) && restore_input(in, battle, input);
}

bool restore_events_of(binary_reader *in, int version, const battle *battle, combat_events *events)
{
    return record_require(in, version == 1) && restore_events(in, battle, events);
}
