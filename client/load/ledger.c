#include "client/load/ledger.h"

void ledger_resuming(const room_ledger *room, player_ledger *player)
{
    if (player->setbacks != room->setbacks)
        *player = (player_ledger){.setbacks = room->setbacks, .acknowledged_turn = -1};
    player->turn = room->turn;
}

/* At least one: a state that was shown is a promise too. */
static int64_t strike_out_from(room_ledger *room, int64_t turn)
{
    int64_t count = 0;
    for (int i = 0; i < LEDGER_MEMORY && i < room->acknowledged; i++) {
        if (room->recent_turns[i] >= turn) {
            room->recent_turns[i] = -1;
            count++;
        }
    }
    return count ? count : 1;
}

void ledger_state(room_ledger *room, player_ledger *player, int64_t seq, int64_t turn,
                  load_tally *tally)
{
    if (seq < player->seq || turn < player->turn) {
        if (player->setbacks == room->setbacks) {
            tally->lost += strike_out_from(room, turn);
            room->setbacks++;
            room->turn = turn;
        }
        player->setbacks = room->setbacks;
        player->acknowledged_turn = -1;
    }
    player->seq = seq;
    player->turn = turn;
    if (turn > room->turn)
        room->turn = turn;
}

void ledger_acknowledged(room_ledger *room, player_ledger *player, int64_t turn,
                         int64_t turn_when_sent, load_tally *tally)
{
    if (turn < turn_when_sent || turn <= player->acknowledged_turn)
        tally->duplicated++;
    else if (player->turn <= turn) /* the state that it caused comes first, and must show it */
        tally->lost++;
    player->acknowledged_turn = turn;
    room->recent_turns[room->acknowledged++ % LEDGER_MEMORY] = turn;
}

void ledger_room_gone(const room_ledger *room, load_tally *tally)
{
    tally->lost += room->acknowledged ? room->acknowledged : 1;
}
