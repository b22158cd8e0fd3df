#include "protocol/replay/log.h"

#include "common/combat/save.h"

static void log_result(buffer *out, const battle *battle, const combat_events *events)
{
    binary_put_int(out, battle->round);
    for (int i = 0; i < battle->participant_count; i++) {
        binary_put_int(out, battle->participants[i].hp);
        binary_put_int(out, battle->participants[i].sp);
        binary_put_int(out, battle->participants[i].stamina);
    }
    save_events(out, events);
}

void replay_log_opening(buffer *out, const seat_names *names, const party *party,
                        const battle_setup *setup, const battle *battle,
                        const combat_events *events)
{
    binary_put_int(out, REPLAY_LOG_FORMAT);
    binary_put_int(out, COMBAT_SAVE_VERSION);
    binary_put_int(out, COMBAT_RULES_VERSION);
    buffer_add(out, battle->pack->hash, PACK_HASH_BYTES);
    binary_put_text(out, names->language ? language_name(names->language) : "");
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        binary_put_text(out, names->of[seat]);
    save_party(out, party);
    save_setup(out, setup);
    save_battle(out, battle);
    log_result(out, battle, events);
}

void replay_log_step(buffer *out, const combat_input *input, const battle *battle,
                     const combat_events *events)
{
    bool recasts = false;
    for (const combat_event *event = events->list; event < events->list + events->count; event++)
        recasts |= event->kind == EVENT_SUMMONED || event->kind == EVENT_TRANSFORMED;
    binary_put_int(out, RECORD_STEP);
    binary_put_int(out, COMBAT_SAVE_VERSION);
    binary_put_int(out, recasts);
    save_input(out, input);
    if (recasts)
        save_battle(out, battle);
    log_result(out, battle, events);
}

void replay_log_seat(buffer *out, int seat, const char *name)
{
    binary_put_int(out, RECORD_SEAT);
    binary_put_int(out, seat);
    binary_put_text(out, name);
}

void replay_log_end(buffer *out, battle_outcome outcome, bool truncated)
{
    binary_put_int(out, truncated ? RECORD_END_TRUNCATED : RECORD_END);
    binary_put_int(out, outcome);
}
