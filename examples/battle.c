/* Plays one battle with the combat core alone:
 *     cc battle.c $(pkg-config --cflags --libs oncemore) -o battle */
#include <stdio.h>

#include "common/combat/party.h"
#include "common/content/load.h"

int main(void)
{
    static combat_events events;
    static battle battle;
    party party;
    pack *pack = pack_load(NULL, 0, NULL, NULL); /* no folders: the built-in pack */
    if (!pack)
        return 1;
    party_init(&party, pack);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        party_pick(&party, seat, pack->heroes.entries[seat]);

    battle_setup setup = {.seed = "any 32 bytes", .powerlevel = 1};
    combat_result result = combat_start(&battle, &party, &setup, &events);
    for (int64_t now_ms = 0; result == COMBAT_OK; now_ms += 5000) {
        for (const combat_event *event = events.list; event < events.list + events.count; event++)
            if (event->kind == EVENT_DAMAGE && event->amount > 0)
                printf("%s takes %d from %s\n",
                       pack->creatures[battle.participants[event->target].creature].name,
                       event->amount, event_source_name(pack, event->source));
        combat_input input = {.kind = battle.waiting ? INPUT_AI : INPUT_CONTINUE,
                              .now_ms = now_ms,
                              .actor = battle.open,
                              .ai = AI_TACTICIAN};
        result = combat_apply(&battle, &input, &events); /* refused once the battle is over */
    }
    printf("%s in round %d\n", battle.outcome == OUTCOME_VICTORY ? "Victory" : "No victory",
           battle.round);
    pack_free(pack);
    return battle.outcome == OUTCOME_NONE;
}
