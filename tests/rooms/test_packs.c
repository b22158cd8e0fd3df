/* What a room takes from its pack while it runs: a maker's changes, its words and its scripts'
 * work. */
#include <stdio.h>

#include "common/content/load.h"
#include "tests/rooms/fixture.h"
#include "tests/support/scratch.h"

static void add_file(const char *path, const char *text)
{
    buffer contents = {0};
    add_with_quotes(&contents, text);
    write_file(scratch_path("made/%s", path), buffer_span(&contents));
    buffer_free(&contents);
}

/* Its foe has this name and HP, and runs this Lua as a battle starts. */
static void use_pack(const char *foe, int hp, const char *lua)
{
    char text[512];
    snprintf(text, sizeof text, "return {onstart = function(battle) %s end}", lua);
    add_file("scripts/foe.lua", text);
    snprintf(text, sizeof text, "[{'name':'Den','enemies':['%s']}]", foe);
    add_file("encounters/all.json", text);
    add_file("journeys/all.json", "[{'name':'Road','stops':[{'choices':[{'kind':'rest'}]},"
                                  "{'choices':[{'kind':'boss','encounters':['Den']}]}]}]");
    add_file("locales/eo.json", "{'{name} joined.':'{name} venis.','Rest':'Ripozo','Hero':'Heroo',"
                                "'The party chose {name}.':'Ni elektis: {name}.'}");
    snprintf(text, sizeof text,
             "[{'name':'Hero','playable':true,'maxHp':100,'accuracy':500,'attacks':[{'name':'Blow',"
             "'damageType':'SLASHING','physicalDamageDice':'5'}]},"
             "{'name':'%s','maxHp':%d,'attackWeight':0,'enemyXp':99,'script':'foe'}]",
             foe, hp);
    const char *folder = scratch_pack("made", "{}", text);
    rooms_use_pack(world->rooms, pack_load(&folder, 1, NULL, NULL));
    world_finish_jobs(world);
}

static void watch(void)
{
    world->config.watch = true;
    reboot();
    use_pack("Rat", 5, "");
    ASK(&ada, "'type':'room.create','name':'Ada'");
}

static void without_watch_there_is_no_restart_and_no_print(void **state)
{
    (void)state;
    use_pack("Rat", 5, "print('hi')");
    ASK(&ada, "'type':'room.create','name':'Ada'");
    ASK(&ada, "'type':'battle.start','encounter':'Den'");
    assert_string_equal(guest_try(&ada, "'type':'battle.restart'"), "unknown_type");
    assert_string_equal(buffer_text(&ada.pushed), "");
}

static void a_fight_restarts_on_the_new_pack_with_its_seed_and_party(void **state)
{
    (void)state;
    watch();
    assert_string_equal(guest_try(&ada, "'type':'battle.restart'"), "wrong_phase");
    ASK(&ada, "'type':'battle.start','enemies':['Rat']");
    char seed_hash[80];
    snprintf(seed_hash, sizeof seed_hash, "%s", state_text(&ada.seen, "battle.seedhash"));
    ASK(&ada, "'type':'battle.act','action':'attack'");
    assert_true(state_int(&ada.seen, "room.seats.0.level") > 1);
    ASK(&ada, "'type':'room.addbot'");
    reboot();
    use_pack("Rat", 70, "");
    come_back(&ada);
    for (int again = 0; again < 2; again++) {
        ASK(&ada, "'type':'battle.restart'");
        assert_string_equal(state_text(&ada.seen, "battle.seedhash"), seed_hash);
        assert_int_equal(state_int(&ada.seen, "room.seats.0.level"), 1);
        assert_int_equal(state_int(&ada.seen, "battle.participants.2.hp"), 70);
        ASK(&ada, "'type':'battle.act','action':'attack'");
    }
    use_pack("Mouse", 70, "");
    assert_string_equal(guest_try(&ada, "'type':'battle.restart'"), "no_such_encounter");
    ASK(&ada, "'type':'battle.act','action':'pass'");
}

static void a_journeys_fight_restarts_even_after_a_defeat(void **state)
{
    (void)state;
    watch();
    ASK(&ada, "'type':'journey.start','journey':'Road'");
    ASK(&ada, "'type':'journey.vote','choice':0");
    ASK(&ada, "'type':'journey.vote','choice':0");
    ASK(&ada, "'type':'battle.retreat'");
    use_pack("Mouse", 1, "");
    ASK(&ada, "'type':'battle.restart'");
    assert_string_equal(state_text(&ada.seen, "journey.outcome"), "");
    assert_string_equal(state_text(&ada.seen, "battle.participants.1.creature"), "Mouse");
    ASK(&ada, "'type':'battle.act','action':'attack'");
    assert_string_equal(state_text(&ada.seen, "journey.outcome"), "victory");
}

static void only_the_host_hears_of_the_pack_and_its_scripts(void **state)
{
    (void)state;
    static const char report[] = "{\"type\":\"watch.pack\",\"loaded\":true,\"problems\":[]}";
    watch();
    ASK(&bo, "'type':'room.join','room':'%s','name':'Bo'", ada.seen.room);
    use_pack("Rat", 5, "print('one', 'two\\nlines') error('broken')");
    rooms_report_pack(world->rooms, (span){report, sizeof report - 1});
    ASK(&ada, "'type':'battle.start','encounter':'Den'");
    assert_contains(buffer_text(&ada.pushed), report);
    assert_contains(buffer_text(&ada.pushed), "\"text\":\"one two lines\"");
    assert_contains(buffer_text(&ada.pushed), "\"kind\":\"failure\"");
    assert_contains(buffer_text(&ada.pushed), "foe.lua:1 in ");
    assert_string_equal(buffer_text(&bo.pushed), "");
    ASK(&ada, "'type':'room.host','seat':1");
    assert_string_equal(buffer_text(&bo.pushed), report);
}

static void a_room_keeps_its_language_and_words_its_news_in_it(void **state)
{
    (void)state;
    use_pack("Rat", 5, "");
    assert_string_equal(guest_try(&ada, "'type':'room.create','name':'A','language':'<b>'"),
                        "bad_request");
    ASK(&ada, "'type':'room.create','name':'Ada','language':'EO-xx'");
    reboot();
    use_pack("Rat", 5, "");
    ASK(&bo, "'type':'hello','news':true");
    ASK(&bo, "'type':'room.join','room':'%s','name':'Bo'", ada.seen.room);
    assert_string_equal(state_text(&bo.seen, "room.language"), "eo");
    assert_contains(buffer_text(&bo.pushed), "Bo venis.");
    pass(30000);
    ASK(&bo, "'type':'room.addbot'");
    assert_contains(buffer_text(&bo.pushed), "\"name\":\"Hero\",\"text\":\"Heroo venis.\"");
    ASK(&bo, "'type':'journey.start','journey':'Road'");
    ASK(&bo, "'type':'journey.vote','choice':0");
    assert_string_equal(state_text(&bo.seen, "journey.settled.name"), "Rest");
    assert_string_equal(state_text(&bo.seen, "journey.settled.text"), "Ni elektis: Ripozo.");
    ASK(&bo, "'type':'room.language','language':'en'");
    assert_string_equal(state_text(&bo.seen, "journey.settled.text"), "The party chose Rest.");
}

static void slow_scripts_give_the_loop_back_after_a_few_turns(void **state)
{
    (void)state;
    const char *folder = ONCEMORE_SOURCE_DIR "/tests/script/slow";
    rooms_use_pack(world->rooms, pack_load(&folder, 1, NULL, NULL));
    ASK(&ada, "'type':'room.create','name':'Ada','hero':'Sage'");
    ASK(&ada, "'type':'battle.start','enemies':['Sage','Sage','Sage','Sage']");
    int64_t actions = ada.seen.actions;
    guest_send(&ada, "'type':'hero.auto','on':true");
    world_finish_job(world, STORE_OK);
    assert_in_range(ada.seen.actions - actions, 1, 8);
    assert_non_null(world->jobs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(without_watch_there_is_no_restart_and_no_print),
        TEST(a_fight_restarts_on_the_new_pack_with_its_seed_and_party),
        TEST(a_journeys_fight_restarts_even_after_a_defeat),
        TEST(only_the_host_hears_of_the_pack_and_its_scripts),
        TEST(a_room_keeps_its_language_and_words_its_news_in_it),
        TEST(slow_scripts_give_the_loop_back_after_a_few_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
