/* What one visitor can do to the others: budgets, slow reading and the list. */
#include <stdio.h>

#include "tests/rooms/fixture.h"

static void reconnect_from(guest *guest, const char *address)
{
    world_disconnect(guest->peer);
    world_finish_jobs(world);
    guest->peer->address = address;
    guest->seen.seq = 0;
    guest_connect(guest);
}

static void a_right_token_or_key_gets_past_the_guesses_of_others(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada','key':'0123456789abcdef'");
    world_disconnect(ada.peer);
    for (int i = 0; i < 20; i++)
        guest_try(&bo, "'type':'room.peek','room':'ZZZZZZ'");
    static const char *const wrong[] = {"'room.resume','token':'x'", "'room.peek'",
                                        "'room.join','name':'Bo','key':'fedcba9876543210'"};
    for (int i = 0; i < 6; i++)
        assert_string_equal(
            guest_try(&bo, "'type':%s,'room':'%s'", wrong[i % 3], i < 3 ? ada.seen.room : "ZZZZZZ"),
            "rate_limited");
    come_back(&ada);
    ASK(&cy, "'type':'room.join','room':'%s','name':'A','key':'0123456789abcdef'", ada.seen.room);
}

static void a_ban_follows_the_key_to_another_address(void **state)
{
    (void)state;
    const char *room = ada.seen.room;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    ASK(&bo, "'type':'room.join','room':'%s','name':'Bo','key':'0123456789abcdef'", room);
    reconnect_from(&bo, "192.0.2.2");
    ASK(&ada, "'type':'room.kick','seat':1,'ban':true");
    assert_string_equal(guest_try(&cy, "'type':'room.join','room':'%s','name':'Cy'", room),
                        "banned");
    assert_string_equal(
        guest_try(&bo, "'type':'room.join','room':'%s','name':'Bo','key':'0123456789abcdef'", room),
        "banned");
    ASK(&bo, "'type':'room.join','room':'%s','name':'Bo'", room);
}

static void a_room_keeps_its_last_64_bans(void **state)
{
    (void)state;
    const char *room = ada.seen.room;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    char address[32];
    for (int i = 0; i < 67; i++) {
        snprintf(address, sizeof address, "198.51.100.%d", i < 65 ? i : 66 - i);
        reconnect_from(&bo, address);
        assert_string_equal(guest_try(&bo, "'type':'room.join','room':'%s','name':'Bo'", room),
                            i == 65 ? "banned" : "");
        if (i < 65)
            ASK(&ada, "'type':'room.kick','seat':1,'ban':true");
    }
    assert_int_equal(state_int(&ada.seen, "room.bans"), 64);
}

static int count_lines_said(guest *speaker)
{
    int said = 0;
    while (!*guest_try(speaker, "'type':'room.chat','text':'hi'"))
        said++;
    assert_string_equal(guest_reply_code(speaker), "rate_limited");
    return said;
}

static void spectators_share_a_rate_of_chat_that_players_do_not(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    int said = 0;
    for (int visit = 0; visit < 12; visit++) {
        reconnect_from(&bo, NULL);
        ASK(&bo, "'type':'room.join','room':'%s','name':'Bo','spectate':true", ada.seen.room);
        said += count_lines_said(&bo);
    }
    assert_int_equal(said, 90);
    assert_int_equal(count_lines_said(&ada), 10);
    come_back(&ada);
    pass(1000);
    assert_int_equal(count_lines_said(&ada), 1);
}

static void spectators_who_come_and_go_do_not_flood_the_players(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    int64_t states = ada.seen.states;
    for (int visit = 0; visit < 100; visit++) {
        if (visit % 2)
            ASK(&bo, "'type':'room.leave'");
        else
            reconnect_from(&bo, NULL);
        ASK(&bo, "'type':'room.join','room':'%s','name':'Bo','spectate':true", ada.seen.room);
        assert_int_equal(state_int(&bo.seen, "room.spectators"), 1);
    }
    assert_int_equal(ada.seen.states, states + 8);
    assert_int_equal(state_int(&ada.seen, "room.spectators"), 0);
    pass(250);
    assert_int_equal(state_int(&ada.seen, "room.spectators"), 1);
}

static void rooms_and_battles_are_counted_by_address(void **state)
{
    (void)state;
    world->rates.per_period[BUDGET_ROOMS] = 1;
    world->rates.per_period[BUDGET_BATTLES] = 1;
    reboot();
    ASK(&ada, "'type':'room.create','name':'Ada'");
    ASK(&bo, "'type':'room.quickjoin','name':'Bo'");
    assert_string_equal(guest_try(&cy, "'type':'room.create','name':'Cy'"), "rate_limited");
    reconnect_from(&cy, "192.0.2.2");
    ASK(&cy, "'type':'room.create','name':'Cy'");

    assert_string_equal(guest_try(&ada, "'type':'battle.start','enemies':['Nobody']"),
                        "no_such_encounter");
    ASK(&ada, "'type':'battle.start','enemies':['Gnat']");
    assert_string_equal(guest_try(&bo, "'type':'battle.start','enemies':['Gnat']"), "rate_limited");
    ASK(&cy, "'type':'battle.start','enemies':['Gnat']");
}

static void a_long_battle_goes_on_as_its_budget_refills(void **state)
{
    (void)state;
    world->rates.per_period[BUDGET_BATTLES] = 1;
    reboot();
    ASK(&ada, "'type':'room.create','name':'Ada'");
    ASK(&ada, "'type':'battle.start','enemies':['Dummy']");
    ASK(&ada, "'type':'hero.auto','on':true");
    assert_in_range(world->disk.replays.records[0].bytes.length, 16384, 17000);
    for (int minutes = 0; minutes < 10; minutes++)
        pass(60000);
    assert_string_not_equal(state_text(&ada.seen, "battle.outcome"), "");
}

static void the_list_has_every_public_room_with_a_member_once_and_in_order(void **state)
{
    (void)state;
    enum { MADE = 120 };
    fake_peer peers[MADE] = {0};
    static const char create[] = "{\"type\":\"room.create\",\"name\":\"A\",\"public\":true}";
    for (int i = 0; i < MADE; i++) {
        world_connect(world, &peers[i]);
        world_deliver(&peers[i], (span){create, sizeof create - 1});
        world_finish_jobs(world);
    }
    for (int i = 0; i < MADE; i += 6)
        world_disconnect(&peers[i]);
    char last[STORE_CODE_SIZE] = "";
    for (int page = 0; page < 3; page++) {
        ASK(&ada, "'type':'room.list','page':%d", page);
        const cJSON *rooms = json_get(ada.seen.message, "rooms"), *row;
        assert_int_equal(cJSON_GetArraySize(rooms), page < 2 ? 50 : 0);
        assert_int_equal(json_get_bool(ada.seen.message, "more"), page == 0);
        cJSON_ArrayForEach (row, rooms) {
            assert_true(strcmp(last, json_get_text(row, "code")) < 0);
            snprintf(last, sizeof last, "%s", json_get_text(row, "code"));
        }
    }
    for (int i = 0; i < MADE; i++)
        world_disconnect(&peers[i]);
}

static void fall_behind(guest *guest)
{
    guest->peer->backlog.bytes = 500000;
}

static void bots_wait_for_a_slow_player_but_not_for_long(void **state)
{
    (void)state;
    start_a_battle_of_two();
    fall_behind(&bo);
    ASK(&bo, "'type':'hero.auto','on':true");
    ASK(&ada, "'type':'hero.auto','on':true");
    int64_t states = ada.seen.states;
    pass(4500);
    assert_int_equal(ada.seen.states, states);
    pass(500);
    assert_string_equal(state_text(&ada.seen, "battle.outcome"), "victory");
}

static void bots_wait_as_long_as_it_takes_for_a_player_who_is_alone(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    ASK(&ada, "'type':'battle.start','enemies':['Dummy']");
    fall_behind(&ada);
    ASK(&ada, "'type':'hero.auto','on':true");
    pass(60000);
    pass(60000);
    assert_string_equal(state_text(&ada.seen, "battle.outcome"), "");
}

static void a_slow_spectator_holds_up_nothing_and_is_sent_no_chat(void **state)
{
    (void)state;
    start_a_battle_of_two();
    ASK(&cy, "'type':'room.join','room':'%s','name':'Cy','spectate':true", ada.seen.room);
    fall_behind(&cy);
    ASK(&bo, "'type':'room.chat','text':'hi'");
    assert_string_equal(json_get_text(ada.seen.message, "type"), "chat");
    assert_string_equal(json_get_text(cy.seen.message, "type"), "ok");
    ASK(&bo, "'type':'hero.auto','on':true");
    guest_try(&ada, "'type':'hero.auto','on':true");
    assert_string_equal(state_text(&ada.seen, "battle.outcome"), "victory");
}

static void an_address_has_a_daily_budget_of_rooms(void **state)
{
    (void)state;
    world->rates.per_period[BUDGET_DAILY_ROOMS] = 2;
    reboot();
    ASK(&ada, "'type':'room.create','name':'Ada'");
    ASK(&bo, "'type':'room.quickjoin','name':'Bo'");
    pass(60000);
    assert_string_equal(guest_try(&cy, "'type':'room.create','name':'Cy'"), "rate_limited");
    reconnect_from(&cy, "192.0.2.2");
    ASK(&cy, "'type':'room.create','name':'Cy'");
}

static void forged_addresses_share_their_proxys_budget_of_guesses(void **state)
{
    (void)state;
    world->rates.per_period[BUDGET_PROXY_GUESSES] = 3;
    reboot();
    bo.peer->proxy = "127.0.0.1";
    char address[32];
    for (int i = 0; i < 4; i++) {
        snprintf(address, sizeof address, "198.51.100.%d", i);
        reconnect_from(&bo, address);
        assert_string_equal(guest_try(&bo, "'type':'room.peek','room':'ZZZZZZ'"),
                            i < 3 ? "no_such_room" : "rate_limited");
    }
    assert_string_equal(guest_try(&cy, "'type':'room.peek','room':'ZZZZZZ'"), "no_such_room");
}

static void an_announcement_reaches_each_latecomer_once_for_an_hour(void **state)
{
    (void)state;
    static const char notice[] = "{\"type\":\"notice\",\"text\":\"Soon\",\"time\":1}";
    rooms_announce(world->rooms, (span){notice, sizeof notice - 1});
    reconnect_from(&bo, NULL);
    ASK(&ada, "'type':'ping'");
    ASK(&bo, "'type':'ping'");
    ASK(&bo, "'type':'ping'");
    assert_string_equal(buffer_text(&ada.pushed), "");
    assert_string_equal(buffer_text(&bo.pushed), notice);
    pass(3600 * 1000);
    reconnect_from(&cy, NULL);
    ASK(&cy, "'type':'ping'");
    assert_string_equal(buffer_text(&cy.pushed), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_right_token_or_key_gets_past_the_guesses_of_others),
        TEST(a_ban_follows_the_key_to_another_address),
        TEST(a_room_keeps_its_last_64_bans),
        TEST(spectators_share_a_rate_of_chat_that_players_do_not),
        TEST(spectators_who_come_and_go_do_not_flood_the_players),
        TEST(rooms_and_battles_are_counted_by_address),
        TEST(a_long_battle_goes_on_as_its_budget_refills),
        TEST(the_list_has_every_public_room_with_a_member_once_and_in_order),
        TEST(bots_wait_for_a_slow_player_but_not_for_long),
        TEST(bots_wait_as_long_as_it_takes_for_a_player_who_is_alone),
        TEST(a_slow_spectator_holds_up_nothing_and_is_sent_no_chat),
        TEST(an_address_has_a_daily_budget_of_rooms),
        TEST(forged_addresses_share_their_proxys_budget_of_guesses),
        TEST(an_announcement_reaches_each_latecomer_once_for_an_hour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
