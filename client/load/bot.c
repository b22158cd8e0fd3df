#include "client/load/skim.h"
#include "client/load/swarm.h"
#include "common/text/json_write.h"

enum { FIRST_BACK_OFF_MS = 25, BACK_OFF_DOUBLINGS = 5 };

static void ask(swarm *all, load_bot *bot, bot_request kind, span request)
{
    bot->asked = kind;
    bot->heard_ms = all->now_ms;
    swarm_send(all, bot, request);
}

static void ask_text(swarm *all, load_bot *bot, bot_request kind, const char *request)
{
    ask(all, bot, kind, (span){request, strlen(request)});
}

static void write_entry(const swarm *all, const load_bot *bot, buffer *out)
{
    static const char *const names[LOAD_MAX_PLAYERS] = {"Bot 1", "Bot 2", "Bot 3", "Bot 4"};
    json_object(out, NULL);
    if (*bot->token) {
        json_string(out, "type", "room.resume");
        json_string(out, "token", bot->token);
    } else {
        json_string(out, "type", bot->number ? "room.join" : "room.create");
        json_string(out, "name", names[bot->number]);
    }
    if (*bot->room->code) {
        json_string(out, "room", bot->room->code);
    } else {
        json_int(out, "turnseconds", 0);
        if (*all->options->password)
            json_string(out, "password", all->options->password);
    }
    json_end_document(out);
}

static void enter(swarm *all, load_bot *bot)
{
    if (bot->number && !*bot->room->code)
        return;
    if (!bot->link && !bot->redirected)
        bot->address = all->options->addresses[bot->node % all->options->address_count];
    bot->redirected = false;
    if (all->options->updates != UPDATES_FULL && !bot->greeted) {
        ask_text(all, bot, ASKED_FOR_PATCHES, "{\"type\":\"hello\",\"patches\":true}");
        return;
    }
    if (*bot->token)
        ledger_resuming(&bot->room->ledger, &bot->ledger);
    buffer request = {0};
    write_entry(all, bot, &request);
    ask(all, bot, *bot->token ? ASKED_TO_RESUME : ASKED_TO_ENTER, buffer_span(&request));
    buffer_free(&request);
}

static void send_choice(swarm *all, load_bot *bot)
{
    bot->turn_when_sent = bot->ledger.turn;
    ask(all, bot, ASKED_TO_ACT, buffer_span(&bot->unanswered.request));
}

static void make_move(swarm *all, load_bot *bot)
{
    bot_move move = bot->plan;
    if (move.kind == ASKED_TO_START) {
        bot->plan.kind = ASKED_NOTHING;
        ask(all, bot, ASKED_TO_START, buffer_span(&move.request));
        return;
    }
    bot->plan = bot->unanswered;
    bot->unanswered = move;
    bot->chosen_us = link_now_us();
    send_choice(all, bot);
}

static void ask_for_state(swarm *all, load_bot *bot)
{
    ask_text(all, bot, ASKED_FOR_STATE, "{\"type\":\"state.get\"}");
}

static void proceed(swarm *all, load_bot *bot, bool has_thought)
{
    if (!bot->room->active || bot->asked || bot->wake_ms)
        return;
    int64_t think_ms = all->options->think_ms;
    if (all->phase == PHASE_LEAVING) {
        if (bot->seated)
            ask_text(all, bot, ASKED_TO_LEAVE, "{\"type\":\"room.leave\"}");
    } else if (!bot->seated) {
        enter(all, bot);
    } else if (bot->unanswered.kind) {
        all->result->tally.resends++;
        send_choice(all, bot);
    } else if (all->phase == PHASE_SETTLING) {
        if (!bot->checked)
            ask_for_state(all, bot);
    } else if (all->phase == PHASE_SEATING) {
        /* Thousands of first battles at once would be a burst that the figures should not hold. */
        if (bot->plan.kind == ASKED_TO_START && bot->room->filled)
            make_move(all, bot);
    } else if (bot->plan.kind && bot->room->filled) {
        if (has_thought || !think_ms)
            make_move(all, bot);
        else
            swarm_wake_in(all, bot, think_ms / 2 + swarm_random(all, (uint32_t)think_ms + 1));
    }
}

void bot_nudge(swarm *all, load_bot *bot)
{
    proceed(all, bot, false);
}

void bot_wake(swarm *all, load_bot *bot)
{
    /* After a refusal it may have no plan, though the room is waiting for it. */
    if (bot->failures && bot->seated && !bot->asked && !bot->unanswered.kind && !bot->plan.kind)
        ask_for_state(all, bot);
    else
        proceed(all, bot, true);
}

static void back_off(swarm *all, load_bot *bot)
{
    int doublings = bot->failures < BACK_OFF_DOUBLINGS ? bot->failures : BACK_OFF_DOUBLINGS;
    uint32_t delay_ms = (uint32_t)FIRST_BACK_OFF_MS << doublings;
    bot->failures++;
    swarm_wake_in(all, bot, delay_ms / 2 + swarm_random(all, delay_ms));
}

static void give_up(swarm *all, const char *why)
{
    all->doomed = true;
    snprintf(all->result->failure, sizeof all->result->failure, "%s", why);
}

void bot_lose_link(swarm *all, load_bot *bot, const char *why)
{
    snprintf(all->last_error, sizeof all->last_error, "%s", why);
    all->result->tally.reconnects += bot->seated && all->phase != PHASE_LEAVING;
    /* This is how a full server refuses a WebSocket. */
    all->full |= strstr(why, "HTTP 429") || (all->answered && strstr(why, "HTTP 503"));
    swarm_disconnect(all, bot);
    bot->node++;
    back_off(all, bot);
    if (!all->answered && (size_t)bot->failures >= all->options->address_count)
        give_up(all, all->last_error);
}

void bot_check_silence(swarm *all, load_bot *bot)
{
    int64_t silent_ms = all->now_ms - bot->heard_ms, timeout_ms = all->options->timeout_ms;
    if (bot->asked && silent_ms > timeout_ms) {
        char name[LINK_ADDRESS_BYTES], why[LINK_ADDRESS_BYTES + 32];
        link_address_format(&bot->address, name);
        snprintf(why, sizeof why, "%s did not answer in time", name);
        /* The others have nothing to wait for, and would not notice a frozen node. */
        for (int i = 0; i < all->options->players && bot->seated; i++)
            if (i != bot->number && bot->room->bots[i].seated)
                bot_lose_link(all, &bot->room->bots[i], why);
        bot_lose_link(all, bot, why);
    } else if (bot->seated && !bot->asked && !bot->wake_ms && all->phase == PHASE_PLAYING &&
               silent_ms > timeout_ms + 2 * all->options->think_ms) {
        ask_for_state(all, bot);
    }
}

void room_clear(swarm *all, load_room *room)
{
    size_t index = (size_t)(room - all->rooms);
    for (int i = 0; i < LOAD_MAX_PLAYERS; i++) {
        load_bot *bot = &room->bots[i];
        swarm_disconnect(all, bot);
        buffer_free(&bot->plan.request);
        buffer_free(&bot->unanswered.request);
        glimpse_free(&bot->seen);
        *bot = (load_bot){.room = room, .number = i, .node = index + (size_t)i, .seat = -1};
        bot->ledger.acknowledged_turn = -1;
    }
    *room->code = '\0';
    room->filled = false;
    room->ledger = (room_ledger){0};
}

static void take_seat(swarm *all, load_bot *bot, const char *reply)
{
    load_room *room = bot->room;
    bot->seated = true;
    bot->seat = skim_int(skim_member(reply, "seat"), -1);
    skim_text(skim_member(reply, "token"), bot->token, sizeof bot->token);
    skim_text(skim_member(reply, "room"), room->code, sizeof room->code);
    /* Its first state came before it knew its seat. */
    ask_for_state(all, bot);
    room->filled = true;
    for (int i = 0; i < all->options->players; i++)
        room->filled &= *room->bots[i].token != '\0';
    for (int i = 0; i < all->options->players; i++)
        bot_nudge(all, &room->bots[i]);
}

static void take_greeting(swarm *all, load_bot *bot, const char *reply)
{
    bot->greeted = true;
    bot->gets_patches = skim_is_true(skim_member(reply, "patches"));
    if (!bot->gets_patches)
        all->result->updates = UPDATES_FULL;
    else if (!link_is_compressed(bot->link) && all->result->updates == UPDATES_COMPRESSED)
        all->result->updates = UPDATES_PATCHES;
}

static void hear_ok(swarm *all, load_bot *bot, bot_request asked, const char *reply)
{
    load_tally *tally = &all->result->tally;
    /* These work even while every write fails, so they end no back-off. */
    if (asked != ASKED_FOR_STATE && asked != ASKED_FOR_PATCHES)
        bot->failures = 0;
    if (asked == ASKED_FOR_PATCHES) {
        take_greeting(all, bot, reply);
    } else if (asked == ASKED_TO_ENTER) {
        take_seat(all, bot, reply);
    } else if (asked == ASKED_TO_RESUME) {
        bot->seated = true;
    } else if (asked == ASKED_TO_START) {
        tally->battles++;
    } else if (asked == ASKED_TO_ACT) {
        tally->actions++;
        latency_add(&tally->latency, link_now_us() - bot->chosen_us);
        ledger_acknowledged(&bot->room->ledger, &bot->ledger, bot->unanswered.turn,
                            bot->turn_when_sent, tally);
        bot->unanswered.kind = ASKED_NOTHING;
    } else if (asked == ASKED_FOR_STATE) {
        bot->checked = all->phase == PHASE_SETTLING;
    } else if (asked == ASKED_TO_LEAVE) {
        swarm_disconnect(all, bot);
    }
}

static void follow(swarm *all, load_bot *bot, const char *reply)
{
    char text[LINK_ADDRESS_BYTES];
    link_address owner;
    skim_text(skim_member(reply, "address"), text, sizeof text);
    bot->redirected = !link_address_parse(&owner, text);
    if (bot->redirected) {
        owner.websocket |= bot->address.websocket;
        bot->address = owner;
    }
    swarm_disconnect(all, bot);
    back_off(all, bot);
}

static void start_over(swarm *all, load_room *room)
{
    room_clear(all, room);
    back_off(all, &room->bots[0]);
}

static bool is_among(const char *code, const char *const *codes)
{
    while (*codes && strcmp(code, *codes) != 0)
        codes++;
    return *codes != NULL;
}

static void hear_error(swarm *all, load_bot *bot, bot_request asked, const char *reply)
{
    static const char *const passing[] = {"storage_failed", "rate_limited", "server_full", "paused",
                                          NULL};
    static const char *const hopeless[] = {"wrong_password", "no_such_encounter", "no_such_hero",
                                           "bad_request",    "unknown_type",      NULL};
    char code[32], message[256], why[LINK_ERROR_BYTES];
    skim_text(skim_member(reply, "code"), code, sizeof code);
    skim_text(skim_member(reply, "message"), message, sizeof message);
    snprintf(why, sizeof why, "the server answered %s: %s", code, message);
    memcpy(all->last_error, why, sizeof why);
    code_counts_add(&all->result->tally.errors, code);
    all->full |= !strcmp(code, "server_full");

    if (asked == ASKED_TO_LEAVE) {
        swarm_disconnect(all, bot);
    } else if (!strcmp(code, "moved")) {
        follow(all, bot, reply);
    } else if (!strcmp(code, "not_in_room") || !strcmp(code, "already_in_room")) {
        bot_lose_link(all, bot, why);
    } else if (is_among(code, hopeless)) {
        give_up(all, why);
    } else if (is_among(code, passing)) {
        back_off(all, bot);
    } else if (asked == ASKED_TO_RESUME || asked == ASKED_TO_ENTER) {
        /* A join whose answer never came keeps its seat, so room_full loses nothing. */
        if (strcmp(code, "room_full") != 0)
            ledger_room_gone(&bot->room->ledger, &all->result->tally);
        start_over(all, bot->room);
    } else {
        bot->unanswered.kind = ASKED_NOTHING;
        back_off(all, bot);
    }
}

static void hear_bye(swarm *all, load_bot *bot, const char *message)
{
    char reason[32], why[80];
    skim_text(skim_member(message, "reason"), reason, sizeof reason);
    snprintf(why, sizeof why, "the server said bye: %s", reason);
    code_counts_add(&all->result->tally.byes, reason);
    all->full |= !strcmp(reason, "server_full");
    bot_lose_link(all, bot, why);
}

void bot_hear(swarm *all, load_bot *bot, const char *message)
{
    const char *type = skim_member(message, "type");
    bot_request asked = bot->asked;
    all->answered |= type != NULL;
    if (skim_is(type, "state")) {
        glimpse_take_state(&bot->seen, message, bot->gets_patches);
        bot_read_state(all, bot);
    } else if (skim_is(type, "patch")) {
        if (glimpse_take_patch(&bot->seen, message))
            bot_read_state(all, bot);
        else
            give_up(all, "the server sent a patch that does not fit the state before it");
    } else if (skim_is(type, "ok")) {
        bot->asked = ASKED_NOTHING;
        hear_ok(all, bot, asked, message);
    } else if (skim_is(type, "error")) {
        bot->asked = ASKED_NOTHING;
        hear_error(all, bot, asked, message);
    } else if (skim_is(type, "bye")) {
        hear_bye(all, bot, message);
    }
    if (!bot->asked)
        bot->heard_ms = all->now_ms;
    bot_nudge(all, bot);
}
