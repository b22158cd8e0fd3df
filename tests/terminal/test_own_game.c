/* A pack with its own title, rules and languages, and one of a real game's size. */
#include <stdio.h>
#include <sys/stat.h>

#include "common/text/alloc.h"
#include "tests/terminal/window.h"

#define TIDES_PACK (ONCEMORE_SOURCE_DIR "/tests/terminal/tides")

static void a_packs_own_rules_show_and_none_that_are_off(void **state)
{
    process *ada = PLAY(*state, "--name", "Ada", "--data", TIDES_PACK);
    process_type(ada, "help\ncreate\nstart\ninspect\nback\nauto on\n");
    assert_int_equal(process_finish(ada), 0);
    process_expect(ada, "Tides of Brine\n");
    process_expect(ada, "Order: Ada, Ada, Crab A, Crab B, Ada");
    process_expect(ada, "Crab A: HP 30/30 weak:salt");
    process_expect(ada, "Ada: HP 90/90 MP 30/30 40 Breath");
    process_expect(ada, "Brine (2 MP, 10 Breath) - [salt, one foe]");
    process_expect(ada, "Grit           2.5");
    process_expect(ada, "The party gets 24 Pearls.");
    process_expect(ada, "Pearls: 24");
    static const char *const absent[] = {"Oncemore", "SP\n", " SP ",  "secret", "dodge",
                                         "crit",     "DOWN", "baton", "Dice",   "strength"};
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        if (strstr(ada->text.data, absent[i]))
            fail_msg("%s shows in:\n%s", absent[i], ada->text.data);
}

static void the_screen_has_the_packs_title_and_help(void **state)
{
    window ada = window_open(*state, "ada", NULL, WORDS("--name", "Ada", "--data", TIDES_PACK));
    EXPECT(ada, "Tides of Brine", "One very large crab.", "!█", "!Knock");
    PRESS(ada, "?");
    EXPECT(ada, "How to win", "!DOWN", "!buildup", "!Dice", "!baton", "!Guard");
}

static void names_and_sentences_are_in_the_rooms_language(void **state)
{
    process *ada = PLAY(*state, "--name", "Ada", "--language", "eo", "--data", TIDES_PACK);
    process_type(ada, "create\nstart\ncast sala akvo krabo b\nlanguage en\ncast Brine Crab A\n");
    assert_int_equal(process_finish(ada), 0);
    process_expect(ada, "Krabo A: VP 30/30 weak:Salo");
    process_expect(ada, "Sala akvo de Ada trafas Krabo B per 20.");
    process_expect(ada, "Ada's Brine hits Crab A for 20.");
}

static void a_saved_change_shows_in_the_restarted_fight(void **state)
{
    fixture *fixture = *state;
    char folder[PATH_BYTES];
    snprintf(folder, sizeof folder, "%s", fixture_path(fixture, "mod"));
    mkdir(folder, 0700);
    mkdir(fixture_path(fixture, "mod/creatures"), 0700);
    process *ada = PLAY(fixture, "--name", "Ada", "--data", TIDES_PACK, "--data", folder);
    process_type(ada, "create\nstart\n");
    process_expect(ada, "Crab A: HP 30/30");
    fixture_write(fixture, "mod/creatures/crab.json", "{\"name\": \"Crab\", \"maxHp\": -1}");
    process_expect(ada, "crab.json:1:18: error: Crab: maxHp");
    fixture_write(fixture, "mod/creatures/crab.json", "{\"name\": \"Crab\", \"maxHp\": 77}");
    process_expect(ada, "The pack is loaded.");
    process_type(ada, "restart\n");
    process_expect(ada, "To battle");
    process_expect(ada, "Crab A: HP 77/77");
}

static void write_list(fixture *fixture, const char *folder, const char *before, const char *after,
                       int count)
{
    char path[64];
    snprintf(path, sizeof path, "big/%s", folder);
    mkdir(fixture_path(fixture, path), 0700);
    buffer json = {0};
    for (int i = 1; i <= count; i++)
        buffer_add_format(&json, "%c%s%d%s", i > 1 ? ',' : '[', before, i, after);
    buffer_add_char(&json, ']');
    snprintf(path, sizeof path, "big/%s/%d.json", folder, count);
    fixture_write(fixture, path, buffer_text(&json));
    buffer_free(&json);
}

static void add_names(buffer *out, const char *key, const char *stem, int first, int last)
{
    buffer_add_format(out, ",\"%s\":[", key);
    for (int i = first; i <= last; i++)
        buffer_add_format(out, "\"%s %d\"%c", stem, i, i < last ? ',' : ']');
}

/* A hero with 60 spells, and eight foes that drop 256 kinds of item between them. */
static void write_big_pack(fixture *fixture)
{
    mkdir(fixture_path(fixture, "big"), 0700);
    fixture_write(fixture, "big/pack.json", "{\"rules\": {\"currency\": \"Gold\"}}");
    write_list(fixture, "spells", "{\"name\":\"Art ",
               "\",\"target\":\"ALL_ENEMY\",\"effects\":[{\"do\":\"damage\",\"element\":\"TRUE\","
               "\"dice\":\"99\"}]}",
               60);
    write_list(fixture, "items", "{\"name\":\"Hat ", "\",\"equipmentSlot\":\"HELMET\",\"maxHp\":5}",
               128);
    write_list(fixture, "items", "{\"name\":\"Tea ", "\",\"healingDice\":\"5\"}", 129);
    buffer json = {0};
    buffer_add_text(&json, "[{\"name\":\"Sage\",\"playable\":true,\"maxHp\":999,\"accuracy\":500,"
                           "\"magicAccuracy\":500,\"stats\":{\"DEXTERITY\":90}");
    add_names(&json, "spells", "Art", 1, 60);
    for (int foe = 0; foe < 8; foe++) {
        buffer_add_format(&json, "},{\"name\":\"F%d\",\"maxHp\":1", foe);
        add_names(&json, "loot", foe < 4 ? "Hat" : "Tea", foe % 4 * 32 + 1, foe % 4 * 32 + 32);
    }
    buffer_add_text(&json, "}]");
    mkdir(fixture_path(fixture, "big/creatures"), 0700);
    fixture_write(fixture, "big/creatures/all.json", buffer_text(&json));
    buffer_free(&json);
}

static void long_lists_fold_and_can_be_searched(void **state)
{
    fixture *fixture = *state;
    write_big_pack(fixture);
    char folder[PATH_BYTES];
    snprintf(folder, sizeof folder, "%s", fixture_path(fixture, "big"));
    window ada = window_open(fixture, "ada", NULL,
                             WORDS("--name", "Ada", "--speed", "instant", "--data", folder));
    EXPECT(ada, "New game with bots");
    window_command(ada, "create");
    EXPECT(ada, "Lobby");
    window_command(ada, "fight F0,F1,F2,F3,F4,F5,F6,F7");
    EXPECT(ada, "2 Spells", "3 Pass");
    PRESS(ada, "2");
    EXPECT(ada, "Spells of Ada", "s search");
    PRESS(ada, "NPage");
    EXPECT(ada, "▶  Art 11");
    PRESS(ada, "s", "rt 59", "Enter");
    EXPECT(ada, "▶1 Art 59", "!Art 58");
    PRESS(ada, "1");
    EXPECT(ada, "VICTORY", "go on");
    PRESS(ada, "Space", "b");
    EXPECT(ada, "Helmets", "128 kinds");
    PRESS(ada, "s", "hat 77", "Enter");
    EXPECT(ada, "▶1 Hat 77", "999 → 1004");
    PRESS(ada, "Escape");
    EXPECT(ada, "Consumables");
    PRESS(ada, "Escape");
    window_command(ada, "fight F0");
    EXPECT(ada, "2 Spells", "3 Items", "4 Pass");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_packs_own_rules_show_and_none_that_are_off),
        FIXTURE_TEST(the_screen_has_the_packs_title_and_help),
        FIXTURE_TEST(names_and_sentences_are_in_the_rooms_language),
        FIXTURE_TEST(a_saved_change_shows_in_the_restarted_fight),
        FIXTURE_TEST(long_lists_fold_and_can_be_searched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
