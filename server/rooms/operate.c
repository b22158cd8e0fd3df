#include "server/rooms/operate.h"

#include <stdio.h>

#include "common/text/json_write.h"
#include "server/rooms/match.h"
#include "server/rooms/members.h"
#include "server/rooms/seats.h"

static void write_entry(buffer *out, const room *room)
{
    binary_put_int(out, room_is_fighting(room));
    for (const session *member = room->members; member; member = member->next_member) {
        binary_put_text(out, members_name_of(member));
        binary_put_text(out, member->address);
        binary_put_int(out, member->seat);
    }
}

void roster_copy(const rooms *hub, buffer *out)
{
    buffer entry = {0};
    for (const room *room = hub->by_code; room; room = room->hh.next) {
        if (!room->members)
            continue;
        entry.length = 0;
        write_entry(&entry, room);
        binary_put_text(out, room->code);
        binary_put_span(out, buffer_span(&entry));
    }
    buffer_free(&entry);
}

const char *roster_take_phase(binary_reader *entry)
{
    return binary_get_int(entry, 0, 1) ? "battle" : "lobby";
}

bool roster_take_member(binary_reader *entry, roster_member *member)
{
    binary_get_text(entry, member->name, sizeof member->name);
    binary_get_text(entry, member->address, sizeof member->address);
    member->seat = (int)binary_get_int(entry, SPECTATOR, PARTY_SEATS - 1);
    return !entry->failed;
}

void roster_write_json(buffer *out, const char *code, span entry)
{
    binary_reader in = {.rest = entry};
    json_word(out, "code", code);
    json_word(out, "phase", roster_take_phase(&in));
    json_list(out, "members");
    for (roster_member member; roster_take_member(&in, &member);) {
        json_object(out, NULL);
        json_string(out, "name", member.name);
        json_int(out, "seat", member.seat);
        json_string(out, "address", member.address);
        json_end_object(out);
    }
    json_end_list(out);
}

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
    write_entry(&entry, room);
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
                  seat->holder == SEAT_BOT ? "bot"
                  : room->players[index]   ? "online"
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
    seats_reissue(room, order->seat, order->token);
    if (room->state.is_match) {
        match_terms *terms = &room->state.match.terms;
        terms->reissues[order->seat]++;
        match_issue_tokens(room, order->key);
        match_token(terms, order->seat, order->key, order->token);
    }
    return changed();
}

static verdict carry_out_in_match(room *room, const order *order)
{
    room_state *state = &room->state;
    if (!state->is_match ||
        memcmp(state->match.terms.salt, order->terms.salt, sizeof order->terms.salt) != 0)
        return refused(ERROR_NO_SUCH_ROOM);
    match_stage stage = match_stage_of(state);
    if (order->kind == ORDER_REKEY_MATCH) {
        match_issue_tokens(room, order->key);
    } else if (order->kind == ORDER_CALL_OFF_MATCH) {
        if (stage == MATCH_FINISHED)
            return refused(ERROR_WRONG_PHASE);
        room->closing = true;
    } else {
        if (stage == MATCH_FINISHED || stage == MATCH_UNATTENDED)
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
        room->closing = true;
        return changed();
    case ORDER_CREATE_MATCH:
        match_furnish(room, &order->terms, &order->body, order->key);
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
        match_write_record(&order->found, room);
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
    if (!room_find(hub, code))
        room_load(room_new(hub, code));
}
