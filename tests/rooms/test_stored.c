/* What a room writes, and what it makes of it afterwards. */
#include <stdlib.h>

#include "common/text/alloc.h"
#include "protocol/replay/log.h"
#include "server/rooms/roster.h"
#include "server/rooms/state/snapshot.h"
#include "server/rooms/state/snapshot_blocks.h"
#include "tests/rooms/fixture.h"

static void win_a_battle(void)
{
    ASK(&ada, "'type':'battle.start','enemies':['Gnat']");
    ASK(&ada, "'type':'battle.act','action':'attack'");
}

/* Cuts the stored snapshot down to its body, which is all that the oldest ones have. */
static void drop_blocks(void)
{
    const pack *pack = rooms_pack(world->rooms);
    buffer *snapshot = &world->disk.rooms.records[0].bytes, blocks = {0};
    room_state *stored = alloc_zeroed(1, sizeof *stored);
    assert_true(snapshot_read(buffer_span(snapshot), (pack_pair){{pack, pack}}, stored));
    snapshot_write_blocks(&blocks, stored);
    snapshot->length -= blocks.length;
    buffer_free(&blocks);
    free(stored);
}

static void the_hosts_term_outlasts_a_crash(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    pass(20000);
    ASK(&bo, "'type':'room.join','room':'%s','name':'Bo'", ada.seen.room);
    reboot();
    come_back(&bo);
    assert_int_equal(state_int(&bo.seen, "room.claimat"), 120000);
}

static void without_a_block_one_who_has_not_fought_cannot_remove_the_owner(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    win_a_battle();
    ASK(&bo, "'type':'room.join','room':'%s','name':'Bo'", ada.seen.room);
    reboot();
    drop_blocks();
    come_back(&bo);
    pass(30000);
    assert_string_equal(guest_try(&bo, "'type':'room.kick','seat':0"), "not_allowed");
}

static void a_key_that_an_older_release_stored_still_opens_its_seat(void **state)
{
    (void)state;
    enum { FIRST_KEYS = 2 };
    ASK(&ada, "'type':'room.create','name':'Ada'");
    reboot();
    drop_blocks();
    buffer *stored = &world->disk.rooms.records[0].bytes;
    token_hash key = hash_token("0123456789abcdef");
    size_t start = binary_begin_block(stored, FIRST_KEYS);
    buffer_add(stored, &key, sizeof key);
    binary_end_block(stored, start);
    ASK(&bo, "'type':'room.join','room':'%s','name':'Bo','key':'0123456789abcdef'", ada.seen.room);
    assert_int_equal(json_get_int(bo.seen.message, "seat", -1), 0);
}

static void a_battle_log_without_money_is_carried_on(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    win_a_battle();
    win_a_battle();
    reboot();
    buffer *log = &world->disk.records.records[0].bytes;
    binary_format_int(log->data, 1);
    log->length--;
    come_back(&ada);
    win_a_battle();
    ASK(&ada, "'type':'room.history'");
    const cJSON *oldest = cJSON_GetArrayItem(json_get(ada.seen.message, "battles"), 2);
    assert_int_equal(json_get_int(oldest, "xp", -1), 35);
    assert_int_equal(json_get_int(oldest, "money", -1), 0);
}

static void a_block_of_a_later_release_is_refused_and_kept(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    reboot();
    buffer *stored = &world->disk.rooms.records[0].bytes;
    binary_end_block(stored, binary_begin_block(stored, 64));
    size_t length = stored->length;
    assert_string_equal(guest_try(&bo, "'type':'room.peek','room':'%s'", ada.seen.room),
                        "storage_failed");
    assert_int_equal(stored->length, length);
}

static void the_last_20_battles_are_kept_until_the_room_closes(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    for (int i = 0; i < 22; i++)
        win_a_battle();
    guest_send(&ada, "'type':'battle.start','enemies':['Dummy']");
    world_finish_job(world, STORE_FAILED);
    reboot();
    come_back(&ada);
    ASK(&ada, "'type':'room.history'");
    const cJSON *battles = json_get(ada.seen.message, "battles");
    assert_int_equal(cJSON_GetArraySize(battles), 20);
    for (int i = 0; i < 20; i++)
        assert_string_equal(json_get_text(cJSON_GetArrayItem(battles, i), "replay"),
                            world->disk.replays.records[21 - i].key);
    ASK(&ada, "'type':'room.leave'");
    assert_int_equal(world->disk.records.count, 0);
}

static void a_failed_write_does_not_bring_a_manual_clock_back(void **state)
{
    (void)state;
    world->config.test_mode = true;
    reboot();
    ASK(&ada, "'type':'room.create','name':'Ada','clock':'manual','seed':'known'");
    world->config.test_mode = false;
    reboot();
    come_back(&ada);
    guest_send(&ada, "'type':'room.addbot'");
    world_finish_job(world, STORE_FAILED);
    pass(5000);
    ASK(&ada, "'type':'state.get'");
    assert_int_equal(state_int(&ada.seen, "room.now"), 5000);
}

static void a_failed_write_tells_no_news_and_removes_nobody(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    ASK(&bo, "'type':'room.join','room':'%s','name':'Bo','spectate':true", ada.seen.room);
    guest_send(&ada, "'type':'room.kick','spectator':1,'ban':true");
    world_finish_job(world, STORE_FAILED);
    ASK(&ada, "'type':'room.lock','on':true");
    assert_null(bo.peer->bye);
    ASK(&ada, "'type':'room.history'");
    assert_int_equal(cJSON_GetArraySize(json_get(ada.seen.message, "news")), 1);
}

static void a_room_on_an_old_pack_offers_that_packs_heroes(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    rooms_use_pack(world->rooms, load_pack("Successor"));
    ASK(&ada, "'type':'room.pack'");
    assert_false(json_get_bool(ada.seen.message, "current"));
    assert_string_equal(json_get_text(json_get(ada.seen.message, "heroes")->child, "name"), "Hero");
    assert_string_equal(guest_try(&ada, "'type':'hero.pick','hero':'Successor'"), "no_such_hero");
    assert_contains(json_get_text(ada.seen.message, "message"), "older pack");
}

static void a_replay_names_the_friend_who_took_a_bots_seat(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    ASK(&ada, "'type':'room.addbot'");
    ASK(&ada, "'type':'battle.start','enemies':['Dummy']");
    ASK(&bo, "'type':'room.join','room':'%s','name':'Bonaventure'", ada.seen.room);
    ASK(&ada, "'type':'battle.retreat'");
    const disk_record *replay = &world->disk.replays.records[0];
    buffer json = {0};
    assert_true(replay_log_to_json(buffer_span(&replay->bytes), rooms_pack(world->rooms),
                                   replay->key, &json));
    assert_contains(buffer_text(&json), "Bonaventure");
    buffer_free(&json);
}

static void the_store_learns_how_far_a_party_has_come(void **state)
{
    (void)state;
    const store_progress *progress = &world->disk.rooms.records[0].progress;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    assert_int_equal(*progress, STORE_UNPLAYED);
    ASK(&ada, "'type':'battle.start','enemies':['Gnat']");
    ASK(&ada, "'type':'battle.retreat'");
    assert_int_equal(*progress, STORE_HAS_PLAYED);
    win_a_battle();
    ASK(&ada, "'type':'battle.start','enemies':['Gnat']");
    ASK(&ada, "'type':'battle.retreat'");
    assert_int_equal(*progress, STORE_HAS_WON);
}

static void a_full_store_is_named_as_the_cause(void **state)
{
    (void)state;
    guest_send(&ada, "'type':'room.create','name':'Ada'");
    world_finish_job(world, STORE_FULL);
    assert_string_equal(guest_reply_code(&ada), "storage_failed");
    assert_contains(json_get_text(ada.seen.message, "message"), "full");
}

static void a_stored_room_names_its_players_without_its_pack(void **state)
{
    (void)state;
    start_a_battle_of_two();
    ASK(&ada, "'type':'room.addbot'");
    buffer entry = {0}, json = {0};
    assert_true(roster_of_snapshot(buffer_span(&world->disk.rooms.records[0].bytes), &entry));
    roster_write_json(&json, ada.seen.room, buffer_span(&entry));
    assert_contains(buffer_text(&json), "\"members\":[],\"away\":[{\"name\":\"Ada\",\"seat\":0},"
                                        "{\"name\":\"Bo\",\"seat\":1}]");
    buffer_free(&entry);
    buffer_free(&json);
}

static int64_t say_again(void)
{
    ASK(&ada, "'type':'room.chat','text':'ok'");
    ASK(&ada, "'type':'room.history'");
    const cJSON *chat = json_get(ada.seen.message, "chat");
    return json_get_int(cJSON_GetArrayItem(chat, cJSON_GetArraySize(chat) - 1), "line", -1);
}

static void lines_of_chat_are_numbered_upwards_through_a_reload_and_a_crash(void **state)
{
    (void)state;
    ASK(&ada, "'type':'room.create','name':'Ada'");
    int64_t first = say_again(), second = say_again();
    world_disconnect(ada.peer);
    pass(0);
    come_back(&ada);
    int64_t third = say_again();
    reboot();
    come_back(&ada);
    assert_true(first < second && second < third && third < say_again());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_hosts_term_outlasts_a_crash),
        TEST(without_a_block_one_who_has_not_fought_cannot_remove_the_owner),
        TEST(a_key_that_an_older_release_stored_still_opens_its_seat),
        TEST(a_battle_log_without_money_is_carried_on),
        TEST(a_block_of_a_later_release_is_refused_and_kept),
        TEST(the_last_20_battles_are_kept_until_the_room_closes),
        TEST(a_failed_write_does_not_bring_a_manual_clock_back),
        TEST(a_failed_write_tells_no_news_and_removes_nobody),
        TEST(a_room_on_an_old_pack_offers_that_packs_heroes),
        TEST(a_replay_names_the_friend_who_took_a_bots_seat),
        TEST(the_store_learns_how_far_a_party_has_come),
        TEST(a_full_store_is_named_as_the_cause),
        TEST(a_stored_room_names_its_players_without_its_pack),
        TEST(lines_of_chat_are_numbered_upwards_through_a_reload_and_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
