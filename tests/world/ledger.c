#include "tests/world/ledger.h"

#include <assert.h>
#include <stdlib.h>

#include "common/combat/party/creature.h"
#include "common/text/alloc.h"
#include "server/rooms/runtime/room.h"
#include "server/rooms/state/snapshot.h"

static int surplus_of(const room_state *state, pack_index item)
{
    const party *party = &state->party;
    const bag *bag = state->battles && !state->battle.outcome ? &state->battle.bag : &party->bag;
    int surplus = 0;
    for (int i = 0; i < bag->kinds; i++)
        surplus += bag->entries[i].item == item ? bag->entries[i].count : 0;
    for (const hero *who = party->heroes; who < party->heroes + PARTY_SEATS; who++) {
        if (who->creature == PACK_NONE)
            continue;
        hero given = creature_as_given(party->pack, who->creature);
        for (int slot = 0; slot < SLOT_COUNT; slot++)
            surplus += (who->equipment[slot] == item) - (given.equipment[slot] == item);
    }
    return surplus;
}

static bool has_played(const room_state *before, const room_state *after)
{
    const battle *then = &before->battle, *now = &after->battle;
    return before->battles != after->battles || before->journey.taken < after->journey.taken ||
           (after->battles && (then->actions != now->actions || then->outcome != now->outcome));
}

void ledger_check(const store_job *job)
{
    const room *room = job->owner;
    room_state *before = alloc_zeroed(2, sizeof *before), *after = before + 1;
    bool are_read =
        snapshot_read(buffer_span(&room->stored.snapshot), room->stored.packs, before) &&
        snapshot_read(job->snapshot, room->changes.copy.packs, after);
    assert(are_read);
    const pack *pack = after->party.pack;
    bool must_balance = pack == before->party.pack && !has_played(before, after);
    for (uint32_t item = 0; item < pack->counts[PACK_ITEMS]; item++) {
        int surplus = surplus_of(after, (pack_index)item);
        assert(surplus >= 0);
        assert(!must_balance || surplus == surplus_of(before, (pack_index)item));
    }
    free(before);
}
