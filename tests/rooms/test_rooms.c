/* What depends on the real clock or on the order of the store's answers, in the fake world. */
#include "tests/rooms/fixture.h"

static void assert_rooms_in_memory(const char *line)
{
    buffer metrics = {0};
    rooms_write_metrics(world->rooms, &metrics);
    assert_contains(buffer_text(&metrics), line);
    buffer_free(&metrics);
}

static void nothing_is_sent_before_it_is_stored(void **state)
{
    (void)state;
    start_a_battle_of_two();
    int64_t states = bo.seen.states;
    guest_send(&ada, "'type':'battle.act','action':'attack'");
    guest_send(&bo, "'type':'state.get'");
    assert_true(ada.awaits_reply && bo.awaits_reply && bo.seen.states == states);
    world_finish_job(world, STORE_FAILED);
    assert_string_equal(guest_reply_code(&ada), "storage_failed");
    assert_int_equal(state_int(&bo.seen, "battle.participants.2.hp"), 1000);
}

static void the_deadline_passes_on_the_real_clock(void **state)
{
    (void)state;
    start_a_battle_of_two();
    pass(89999);
    assert_int_equal(state_int(&bo.seen, "battle.open"), 0);
    pass(1);
    assert_int_equal(state_int(&bo.seen, "battle.open"), 1);
    assert_int_equal(state_int(&bo.seen, "battle.deadline"), 180000);
}

static void a_suspended_machine_uses_up_no_turn_and_no_grace(void **state)
{
    (void)state;
    start_a_battle_of_two();
    pass(10000);
    world_suspend(world, 3600 * 1000);
    world_disconnect(ada.peer);
    world_suspend(world, 60000);
    pass(29000);
    assert_int_equal(state_int(&bo.seen, "battle.open"), 0);
    pass(1000);
    assert_int_equal(state_int(&bo.seen, "battle.open"), 1);
}

static void a_lone_player_gets_a_whole_turn_once_a_friend_comes(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    ASK(&ada, "'type':'battle.start','enemies':['Dummy']");
    assert_int_equal(state_int(&ada.seen, "battle.deadline"), -1);
    pass(100000);
    ASK(&bo, "'type':'room.join','room':'%s','name':'Bo'", ada.seen.room);
    assert_int_equal(state_int(&ada.seen, "battle.deadline"), 190000);
}

static void an_empty_room_leaves_memory_and_its_clock_stands_still(void **state)
{
    (void)state;
    start_a_battle_of_two();
    pass(10000);
    world_disconnect(ada.peer);
    world_disconnect(bo.peer);
    pass(0);
    assert_rooms_in_memory("\noncemore_rooms 0\n");
    pass(7 * 24 * 3600 * 1000);
    come_back(&bo);
    assert_int_equal(state_int(&bo.seen, "battle.now"), 10000);
    assert_int_equal(state_int(&bo.seen, "battle.open"), 0);
}

static void a_crash_costs_nobody_a_turn(void **state)
{
    (void)state;
    start_a_battle_of_two();
    world_disconnect(ada.peer);
    pass(29000);
    ASK(&bo, "'type':'hero.auto','on':false");
    come_back(&ada);
    reboot();
    come_back(&bo);
    pass(29000);
    assert_int_equal(state_int(&bo.seen, "battle.open"), 0);
}

static void the_host_is_succeeded_even_in_a_pause(void **state)
{
    (void)state;
    start_a_battle_of_two();
    ASK(&ada, "'type':'room.pause','on':true");
    world_disconnect(ada.peer);
    pass(30000);
    assert_int_equal(state_int(&bo.seen, "room.host"), 1);
    ASK(&bo, "'type':'room.pause','on':false");
    assert_int_equal(state_int(&bo.seen, "battle.open"), 0);
    assert_int_equal(state_int(&bo.seen, "battle.now"), 0);
}

static void only_those_outside_a_room_are_dropped_as_idle(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    pass(100000);
    ASK(&bo, "'type':'ping'");
    pass(20000);
    assert_string_equal(cy.peer->bye, "idle");
    assert_null(bo.peer->bye);
    pass(100000);
    assert_string_equal(bo.peer->bye, "idle");
    assert_null(ada.peer->bye);
}

static void wrong_guesses_lock_an_address_out_for_a_minute(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    for (int i = 0; i < 20; i++)
        assert_string_equal(guest_try(&bo, "'type':'room.resume','room':'%s','token':'x'",
                                      i % 2 ? ada.seen.room : "ZZZZZZ"),
                            i % 2 ? "bad_token" : "no_such_room");
    assert_string_equal(guest_try(&cy, "'type':'room.join','room':'%s','name':'Cy'", ada.seen.room),
                        "rate_limited");
    pass(60000);
    ASK(&cy, "'type':'room.join','room':'%s','name':'Cy'", ada.seen.room);
    assert_rooms_in_memory("\noncemore_rooms 1\n");
}

static void requests_are_limited_to_the_burst_and_then_the_rate(void **state)
{
    (void)state;
    for (int allowed = 100; allowed >= 50; allowed -= 50) {
        for (int i = 0; i < allowed; i++)
            ASK(&ada, "'type':'ping'");
        assert_string_equal(guest_try(&ada, "'type':'ping'"), "rate_limited");
        pass(1000);
    }
}

static void players_who_quick_join_at_the_same_moment_meet(void **state)
{
    (void)state;
    guest_send(&ada, "'type':'room.quickjoin','name':'Ada'");
    guest_send(&bo, "'type':'room.quickjoin','name':'Ada'");
    pass(0);
    assert_string_equal(ada.seen.room, bo.seen.room);
    assert_string_equal(state_text(&bo.seen, "room.seats.1.name"), "Ada 2");
}

static void a_code_that_the_store_has_is_not_given_out_again(void **state)
{
    (void)state;
    guest_send(&ada, "'type':'room.create','name':'Ada'");
    char taken[STORE_CODE_SIZE];
    memcpy(taken, world->jobs->code, sizeof taken);
    world_finish_job(world, STORE_EXISTS);
    pass(0);
    assert_string_equal(guest_reply_code(&ada), "");
    assert_string_not_equal(ada.seen.room, taken);
}

static void a_spectator_resumes_with_its_token_until_its_pass_is_reused(void **state)
{
    (void)state;
    const char *room = ada.seen.room;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    ASK(&bo, "'type':'room.join','room':'%s','name':'Bo','spectate':true", room);
    assert_string_equal(
        guest_try(&cy, "'type':'room.join','room':'%s','name':'C','spectate':true", room),
        "room_full");
    world_disconnect(bo.peer);
    come_back(&bo);
    assert_int_equal(state_int(&ada.seen, "room.spectators"), 1);
    world_disconnect(bo.peer);
    ASK(&cy, "'type':'room.join','room':'%s','name':'Cy','spectate':true", room);
    guest_connect(&bo);
    assert_string_equal(
        guest_try(&bo, "'type':'room.resume','room':'%s','token':'%s'", room, bo.seen.token),
        "bad_token");
}

static void a_damaged_room_is_refused_and_left_as_it_is(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    world_disconnect(ada.peer);
    pass(0);
    size_t length = --world->disk.rooms.records[0].bytes.length;
    assert_string_equal(guest_try(&bo, "'type':'room.join','room':'%s','name':'Bo'", ada.seen.room),
                        "storage_failed");
    assert_int_equal(world->disk.rooms.records[0].bytes.length, length);
    assert_rooms_in_memory("\noncemore_rooms 0\n");
}

static void a_node_that_has_lost_a_room_shows_it_to_no_newcomer(void **state)
{
    (void)state;
    world->config.shared_store = true;
    reboot();
    ASK(&ada, "'type':'room.create','name':'Ada'");
    guest_send(&bo, "'type':'room.resume','room':'%s','token':'%s'", ada.seen.room, ada.seen.token);
    world_finish_job(world, STORE_LOST);
    assert_int_equal(bo.seen.states, 0);
    assert_true(bo.awaits_reply);
    assert_string_equal(bo.peer->bye, "moved");
}

static void requests_wait_while_the_leases_are_in_doubt(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    world->doubts_leases = true;
    guest_send(&ada, "'type':'state.get'");
    world_pass(world, 1000);
    assert_true(ada.awaits_reply);
    world->doubts_leases = false;
    world_pass(world, 1000);
    assert_false(ada.awaits_reply);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(nothing_is_sent_before_it_is_stored),
        TEST(requests_wait_while_the_leases_are_in_doubt),
        TEST(the_deadline_passes_on_the_real_clock),
        TEST(a_suspended_machine_uses_up_no_turn_and_no_grace),
        TEST(a_lone_player_gets_a_whole_turn_once_a_friend_comes),
        TEST(an_empty_room_leaves_memory_and_its_clock_stands_still),
        TEST(a_crash_costs_nobody_a_turn),
        TEST(the_host_is_succeeded_even_in_a_pause),
        TEST(only_those_outside_a_room_are_dropped_as_idle),
        TEST(wrong_guesses_lock_an_address_out_for_a_minute),
        TEST(requests_are_limited_to_the_burst_and_then_the_rate),
        TEST(players_who_quick_join_at_the_same_moment_meet),
        TEST(a_code_that_the_store_has_is_not_given_out_again),
        TEST(a_spectator_resumes_with_its_token_until_its_pass_is_reused),
        TEST(a_node_that_has_lost_a_room_shows_it_to_no_newcomer),
        TEST(a_damaged_room_is_refused_and_left_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
