#include "server/rooms/spending.h"

#include "server/log/log.h"

static budget_meter *meter_of(session *session, budget_kind kind)
{
    room *room = session->room;
    if (kind == BUDGET_SENDER_CHAT)
        return session->seat == SPECTATOR ? &room->passes[session->pass].chat
                                          : &room->seat_chat[session->seat];
    if (kind == BUDGET_SPECTATOR_CHAT)
        return &room->spectator_chat;
    return budget_of_address(session->hub->config.budgets, kind, session->address,
                             hub_now_us(session->hub));
}

error_code spending_check(session *session, budget_kind kind)
{
    rooms *hub = session->hub;
    if (session->errand ||
        budget_allows(hub->config.budgets, kind, meter_of(session, kind), hub_now_us(hub)))
        return ERROR_NONE;
    return session_explain(session, ERROR_RATE_LIMITED, budget_rules[kind].refusal);
}

void spending_add(session *session, budget_kind kind)
{
    rooms *hub = session->hub;
    if (!session->errand)
        budget_spend(hub->config.budgets, kind, meter_of(session, kind), 1, hub_now_us(hub));
}

error_code spending_take_chat(session *speaker)
{
    static const budget_kind kinds[] = {BUDGET_SENDER_CHAT, BUDGET_CHAT, BUDGET_SPECTATOR_CHAT};
    int count = speaker->seat == SPECTATOR ? 3 : 2;
    for (int i = 0; i < count; i++)
        if (spending_check(speaker, kinds[i]))
            return ERROR_RATE_LIMITED;
    for (int i = 0; i < count; i++)
        spending_add(speaker, kinds[i]);
    return ERROR_NONE;
}

error_code spending_guessed_wrong(session *session, error_code code)
{
    if (session->errand)
        return code;
    if (spending_check(session, BUDGET_GUESSES))
        return ERROR_RATE_LIMITED;
    spending_add(session, BUDGET_GUESSES);
    LOG(LOG_INFO, "wrong_guess", "address", session->address, "code", error_name(code));
    return code;
}

void spending_name_payer(room *room, const session *player)
{
    memcpy(room->payer, player->address, sizeof room->payer);
}

bool spending_settle(room *room)
{
    rooms *hub = room->hub;
    if (room->owes_battle && !room->state.is_match)
        room->owes_battle =
            !budget_take(hub->config.budgets, BUDGET_BATTLES, room->payer, hub_now_us(hub));
    return !room->owes_battle || room->state.is_match;
}

error_code spending_take_play(room *room, session *player)
{
    spending_name_payer(room, player);
    return spending_settle(room)
               ? ERROR_NONE
               : session_explain(player, ERROR_RATE_LIMITED, budget_rules[BUDGET_BATTLES].refusal);
}
