/* The built-in bosses' mechanics and their answers, whatever numbers the pack is balanced to. */
#include "common/combat/script/verbs.h"
#include "common/content/default_rules.h"
#include "tests/script/bout.h"

static pack *builtin;
static int hero_at, boss_at;

static int load(void **state)
{
    (void)state;
    builtin = pack_load(NULL, 0, NULL, NULL);
    return !script_attach(builtin, NULL, NULL);
}

static int unload(void **state)
{
    pack_free(builtin);
    return bout_end(state);
}

static participant *boss(void)
{
    return &bout.participants[boss_at];
}

static void face(const char *foe)
{
    bout_start(builtin, "Warden", builtin->rules.levels.max, foe);
    hero_at = combat_find_seat(&bout, 0);
    boss_at = !hero_at;
}

/* The hero's turn, in which it cannot fall. */
static const char *turn(input_kind kind)
{
    participant *hero = &bout.participants[hero_at];
    hero->hp = hero->values.max_hp = 1000000;
    hero->values.accuracy = 1000 * MILLI;
    const char *story = bout_apply((combat_input){.kind = kind, .target = boss_at});
    assert_string_equal(failures(), "");
    return story;
}

static void wait_for(const char *words)
{
    for (int turns = 0; !strstr(turn(INPUT_PASS), words); turns++)
        assert_true(turns < 8);
}

static const char *hurt_at(int percent)
{
    boss()->hp = boss()->values.max_hp / 100 * percent;
    return turn(INPUT_ATTACK);
}

static const char *form(void)
{
    return builtin->creatures[boss()->creature].name;
}

static void the_tollkeeper_warns_and_a_knockdown_stops_him(void **state)
{
    (void)state;
    face("Ogre Tollkeeper");
    wait_for("Gate's closing");
    turn(INPUT_GUARD);
    assert_true(bout_showed("Portcullis"));
    wait_for("Gate's closing");
    boss()->down = true;
    assert_contains(turn(INPUT_ATTACK), "The winch!");
    assert_false(bout_showed("Portcullis"));
}

static void the_mother_hatches_a_brood_that_heals_her(void **state)
{
    (void)state;
    face("Mother of Webs");
    assert_null(strstr(hurt_at(90), "summoned"));
    assert_contains(hurt_at(60), "summoned");
    int32_t before = boss()->hp;
    turn(INPUT_PASS);
    assert_true(boss()->hp > before);
    assert_null(strstr(hurt_at(60), "summoned"));
    assert_contains(hurt_at(30), "summoned");
}

static void the_bishop_changes_his_weakness_at_half(void **state)
{
    (void)state;
    face("Hollow Bishop");
    assert_contains(hurt_at(50), "transformed");
    assert_true(boss()->values.resistances[ELEMENT_ICE] > 100);
    assert_true(boss()->values.resistances[ELEMENT_WIND] < 100);
}

static void the_dragon_warns_and_enough_damage_chokes_it(void **state)
{
    (void)state;
    face("Midnight Dragon");
    wait_for("until midnight");
    turn(INPUT_GUARD);
    assert_true(bout_showed("Last Hour"));
    wait_for("until midnight");
    assert_true(memory_set(boss(), (span){"to_choke", strlen("to_choke")}, 1));
    assert_contains(turn(INPUT_ATTACK), "My breath!");
    assert_false(bout_showed("Last Hour"));
}

static void the_collector_gives_notice_by_name_and_then_forecloses(void **state)
{
    (void)state;
    face("The Debt Collector");
    wait_for("Final notice, Ada.");
    assert_true(participant_has(builtin, &bout.participants[hero_at], "Final Notice"));
    turn(INPUT_GUARD);
    assert_true(bout_showed("Foreclose"));
}

static void the_face_changes_at_each_quarter(void **state)
{
    (void)state;
    face("The Thousandth Face");
    hurt_at(74);
    assert_string_equal(form(), "The Weeping Face");
    hurt_at(49);
    assert_string_equal(form(), "The Laughing Face");
    hurt_at(24);
    assert_string_equal(form(), "The Thousandth Face");
}

static void the_warden_takes_what_is_aimed_at_the_covered(void **state)
{
    (void)state;
    static combat_events events;
    face("Toll Goblin");
    play play = play_begin(&bout, &events, 0);
    play.actor = hero_at;
    int ally = verb_summon(&play, pack_find(builtin, PACK_CREATURES, "Lamplighter"));
    play.actor = boss_at;
    assert_int_equal(hook_retarget(&play, ally), ally);
    bout_cast("Cover", ally);
    assert_int_equal(hook_retarget(&play, ally), hero_at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tollkeeper_warns_and_a_knockdown_stops_him),
        cmocka_unit_test(the_mother_hatches_a_brood_that_heals_her),
        cmocka_unit_test(the_bishop_changes_his_weakness_at_half),
        cmocka_unit_test(the_dragon_warns_and_enough_damage_chokes_it),
        cmocka_unit_test(the_collector_gives_notice_by_name_and_then_forecloses),
        cmocka_unit_test(the_face_changes_at_each_quarter),
        cmocka_unit_test(the_warden_takes_what_is_aimed_at_the_covered),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
