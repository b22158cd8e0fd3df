#include "server/rooms/runtime/spending.h"

#include "server/log/log.h"

static budget_meter *meter_of(session *session, budget_kind kind)
{
    room *room = session->room;
    if (kind == BUDGET_SENDER_CHAT)
        return session->seat == SPECTATOR ? &room->audience.passes[session->pass].chat
                                          : &room->spending.seat_chat[session->seat];
    if (kind == BUDGET_SPECTATOR_CHAT)
        return &room->spending.spectator_chat;
    const char *address = kind == BUDGET_PROXY_GUESSES ? session->proxy : session->address;
    return budget_of_address(session->hub->config.budgets, kind, address, hub_now_us(session->hub));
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

error_code spending_check_room(session *session)
{
    error_code error = spending_check(session, BUDGET_ROOMS);
    return error ? error : spending_check(session, BUDGET_DAILY_ROOMS);
}

void spending_add_room(session *session)
{
    spending_add(session, BUDGET_ROOMS);
    spending_add(session, BUDGET_DAILY_ROOMS);
}

/* A careless proxy passes on a forged address, so all who come through it share a wider budget. */
error_code spending_check_guess(session *session)
{
    error_code error = spending_check(session, BUDGET_GUESSES);
    return error || !*session->proxy ? error : spending_check(session, BUDGET_PROXY_GUESSES);
}

error_code spending_guessed_wrong(session *session, error_code code)
{
    if (session->errand)
        return code;
    if (spending_check_guess(session))
        return ERROR_RATE_LIMITED;
    spending_add(session, BUDGET_GUESSES);
    if (*session->proxy)
        spending_add(session, BUDGET_PROXY_GUESSES);
    LOG(LOG_INFO, "wrong_guess", "address", session->address, "code", error_name(code));
    return code;
}

void spending_name_payer(room *room, const session *player)
{
    memcpy(room->spending.payer, player->address, sizeof room->spending.payer);
}

bool spending_settle(room *room)
{
    rooms *hub = room->hub;
    if (room->spending.owes_battle && !room->state.is_match)
        room->spending.owes_battle = !budget_take(hub->config.budgets, BUDGET_BATTLES,
                                                  room->spending.payer, hub_now_us(hub));
    return !room->spending.owes_battle || room->state.is_match;
}

error_code spending_take_play(room *room, session *player)
{
    spending_name_payer(room, player);
    return spending_settle(room)
               ? ERROR_NONE
               : session_explain(player, ERROR_RATE_LIMITED, budget_rules[BUDGET_BATTLES].refusal);
}
