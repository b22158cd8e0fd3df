#include "server/rooms/operate.h"

#include <stdio.h>

#include "common/text/json_write.h"
#include "server/rooms/runtime/errand.h"
#include "server/rooms/runtime/scheduler.h"
#include "server/rooms/runtime/seats.h"
#include "server/rooms/state/match.h"

void operate_write_load(const rooms *hub, buffer *out)
{
    json_int(out, "rooms", HASH_COUNT(hub->by_code));
    json_int(out, "requests", hub->metrics.requests);
    json_int(out, "actions", hub->metrics.actions);
    json_int(out, "battles", hub->metrics.battles);
}

static void describe(buffer *out, const room *room)
{
    const room_state *state = &room->state;
    buffer entry = {0};
    roster_write_entry(&entry, room);
    json_object(out, NULL);
    roster_write_json(out, room->code, buffer_span(&entry));
    buffer_free(&entry);
    json_bool(out, "public", state->is_public);
    json_string(out, "match", state->is_match ? state->match.terms.id : "");
    json_int(out, "host", state->host);
    json_list(out, "seats");
    for (int index = 0; index < PARTY_SEATS; index++) {
        const seat *seat = &state->seats[index];
        const hero *hero = &state->party.heroes[index];
        if (seat->holder == SEAT_FREE)
            continue;
        json_object(out, NULL);
        json_int(out, "seat", index);
        json_string(out, "name", seat->name);
        json_word(out, "presence",
                  seat->holder == SEAT_BOT   ? "bot"
                  : room_player(room, index) ? "online"
                                             : "away");
        json_string(out, "hero", state->party.pack->creatures[hero->creature].name);
        json_int(out, "level", hero->level);
        json_end_object(out);
    }
    json_end_list(out);
    json_end_document(out);
}

static verdict reissue(room *room, order *order)
{
    if (room->state.seats[order->seat].holder != SEAT_PLAYER)
        return refused(ERROR_NOT_SEATED);
    memcpy(order->name, room->state.seats[order->seat].name, sizeof order->name);
    seats_reissue(room, order->seat, order->token);
    if (room->state.is_match) {
        match_terms *terms = &room->state.match.terms;
        terms->reissues[order->seat]++;
        match_issue_tokens(&room->state, order->key);
        match_token(terms, order->seat, order->key, order->token);
    }
    return changed();
}

static void furnish_match(room *room, const order *order)
{
    room_state *state = &room->state;
    match_state *match = &state->match;
    const match_body *body = &order->body;
    const rooms_world *world = &room->hub->world;
    *match = (match_state){
        .terms = order->terms, .join_seconds = body->join_seconds, .fight = body->fight};
    memcpy(match->return_url, body->return_url, sizeof match->return_url);
    world->random(world->context, match->terms.salt, sizeof match->terms.salt);

    state->is_match = true;
    state->turn_seconds = body->turn_seconds;
    state->manual_clock |= body->manual_clock;
    state->seeded |= body->seeded;
    if (body->seeded)
        memcpy(state->seed, body->seed, sizeof state->seed);
    memcpy(state->language, body->language, sizeof state->language);
    match_fill_party(&body->party, &state->party, NULL);
    match->terms.seat_count = body->party.seat_count;
    for (int index = 0; index < body->party.seat_count; index++) {
        const match_seat *seat = &body->party.seats[index];
        const char *hero = state->party.pack->creatures[seat->hero.creature].name;
        memcpy(match->terms.players[index], seat->player, sizeof seat->player);
        if (!seat->bot && !state_count_players(state))
            state->host = state->owner = index;
        seats_occupy(room, index, seat->bot ? SEAT_BOT : SEAT_PLAYER,
                     *seat->name ? seat->name : hero, NULL);
        state->seats[index].commander = seat->commander;
    }
    state->unattended = !state_count_players(state);
    match_issue_tokens(state, order->key);
}

static verdict carry_out_in_match(room *room, const order *order)
{
    room_state *state = &room->state;
    if (!state->is_match ||
        memcmp(state->match.terms.salt, order->terms.salt, sizeof order->terms.salt) != 0)
        return refused(ERROR_NO_SUCH_ROOM);
    match_status status = match_status_of(state);
    if (order->kind == ORDER_REKEY_MATCH) {
        match_issue_tokens(&room->state, order->key);
    } else if (order->kind == ORDER_CALL_OFF_MATCH) {
        if (status == MATCH_FINISHED)
            return refused(ERROR_WRONG_PHASE);
        room->changes.closing = true;
    } else {
        if (status == MATCH_FINISHED || status == MATCH_UNATTENDED)
            return unchanged();
        state->unattended = true;
        state->paused = false;
    }
    return changed();
}

static verdict carry_out(room *room, errand *errand)
{
    order *order = (struct order *)errand;
    switch (order->kind) {
    case ORDER_DESCRIBE:
        describe(&order->found, room);
        return unchanged();
    case ORDER_REISSUE:
        return reissue(room, order);
    case ORDER_CLOSE:
        room->changes.closing = true;
        return changed();
    case ORDER_CREATE_MATCH:
        furnish_match(room, order);
        return changed();
    default:
        return carry_out_in_match(room, order);
    }
}

static void report(errand *errand, room *room, error_code error, const char *address)
{
    order *order = (struct order *)errand;
    order->error = error;
    snprintf(order->address, sizeof order->address, "%s", address);
    if (room)
        memcpy(order->code, room->code, sizeof order->code);
    if (room && (order->kind == ORDER_CREATE_MATCH || order->kind == ORDER_REKEY_MATCH))
        match_write_record(&order->found, room->code, &room->state);
    order->done(order);
}

void order_send(rooms *hub, const char *code, order *order)
{
    order->errand = (errand){carry_out, report};
    if (order->kind == ORDER_CREATE_MATCH)
        errand_create(hub, &order->errand);
    else
        errand_send(hub, code, &order->errand);
}

void operate_wake(rooms *hub, const char *code)
{
    scheduler_fetch_room(hub, code);
}
