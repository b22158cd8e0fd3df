/* The built-in bosses' mechanics and their answers, whatever numbers the pack is balanced to. */
#include "common/combat/script/verbs.h"
#include "common/combat/turn/aftermath.h"
#include "common/combat/turn/sides.h"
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

/* It loses HP at the start of its own turn, by nobody's action. */
static const char *burn_at(int percent)
{
    boss()->hp = boss()->values.max_hp / 100 * percent;
    boss()->values.hp_regen = -1;
    return turn(INPUT_PASS);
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
    assert_contains(burn_at(70), "My breath!");
    assert_false(bout_showed("Last Hour"));
}

static void the_collector_gives_notice_and_then_forecloses(void **state)
{
    (void)state;
    face("The Debt Collector");
    wait_for("Final notice");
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

static void a_burn_brings_on_each_next_phase(void **state)
{
    (void)state;
    face("Hollow Bishop");
    assert_contains(burn_at(50), "transformed");
    face("The Thousandth Face");
    burn_at(49);
    assert_string_equal(form(), "The Laughing Face");
    face("Mother of Webs");
    burn_at(30);
    assert_int_equal(count_in(bout.summon_set), 2); /* a brood for each of two thirds */
}

/* It falls and is raised before anyone's next turn. */
static void fall_and_return(int index)
{
    static combat_events events;
    play play = play_begin(&bout, &events, 0);
    play.actor = index;
    bout.participants[index].hp = 0;
    aftermath_settle(&play);
    sides_revive(&play, index, MILLI_100_PERCENT);
}

static void a_warning_dies_with_its_giver_or_its_debtor(void **state)
{
    (void)state;
    static const char *const cases[][3] = {{"Ogre Tollkeeper", "Gate's closing", "Portcullis"},
                                           {"Midnight Dragon", "until midnight", "Last Hour"},
                                           {"The Debt Collector", "Final notice", "Foreclose"}};
    for (int at = 0; at < 3; at++) {
        face(cases[at][0]);
        wait_for(cases[at][1]);
        fall_and_return(at < 2 ? boss_at : hero_at);
        turn(INPUT_PASS);
        assert_false(bout_showed(cases[at][2]));
    }
}

static combat_events party_events;

static void start_party(const char *foe, int level, boon_list boons)
{
    party party;
    party_init(&party, builtin);
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        party_pick(&party, seat, builtin->heroes.entries[seat]);
        party.heroes[seat].level = level;
    }
    battle_setup setup = {
        .enemy_count = 1, .enemies = {pack_find(builtin, PACK_CREATURES, foe)}, .boons = boons};
    assert_int_equal(combat_start(&bout, &party, &setup, &party_events), COMBAT_OK);
}

static int left_after_falling(participant_set heroes)
{
    play play = play_begin(&bout, &party_events, 0);
    play.actor = first_in(bout.enemy_set);
    FOR_EACH_IN (index, heroes)
        bout.participants[index].hp = 0;
    aftermath_settle(&play);
    return count_in(heroes_in(&bout));
}

static void second_wind_raises_one_hero_in_a_fight(void **state)
{
    (void)state;
    start_party("Toll Goblin", builtin->rules.levels.max,
                (boon_list){1, {pack_find(builtin, PACK_PROPERTIES, "Second Wind")}});
    participant_set heroes = heroes_in(&bout);
    assert_int_equal(left_after_falling(heroes), 1);
    play play = play_begin(&bout, &party_events, 0);
    FOR_EACH_IN (index, heroes & ~heroes_in(&bout))
        sides_revive(&play, index, MILLI_100_PERCENT);
    assert_int_equal(left_after_falling(heroes), 0);
}

/* Weak heroes fall singly and together; those of the top level deal the largest amounts. */
static void no_script_fails_with_every_boon_against_every_boss(void **state)
{
    (void)state;
    boon_list boons = {0};
    for (uint32_t at = 0; at < builtin->counts[PACK_PROPERTIES]; at++)
        if (builtin->properties[at].script)
            boons.properties[boons.count++] = (pack_index)at;
    for (uint32_t foe = 0; foe < builtin->counts[PACK_CREATURES]; foe++) {
        for (int level = 2; builtin->creatures[foe].script && level <= builtin->rules.levels.max;
             level += 14) {
            start_party(builtin->creatures[foe].name, level, boons);
            while (!bout.outcome) {
                combat_input input = {.kind = bout.waiting ? INPUT_AI : INPUT_CONTINUE,
                                      .actor = bout.open,
                                      .ai = AI_TACTICIAN};
                assert_int_equal(combat_apply(&bout, &input, &party_events), COMBAT_OK);
            }
        }
    }
    assert_string_equal(failures(), "");
    assert_true(script_check_names(builtin, NULL, NULL));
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
        cmocka_unit_test(the_collector_gives_notice_and_then_forecloses),
        cmocka_unit_test(the_face_changes_at_each_quarter),
        cmocka_unit_test(a_burn_brings_on_each_next_phase),
        cmocka_unit_test(a_warning_dies_with_its_giver_or_its_debtor),
        cmocka_unit_test(second_wind_raises_one_hero_in_a_fight),
        cmocka_unit_test(no_script_fails_with_every_boon_against_every_boss),
        cmocka_unit_test(the_warden_takes_what_is_aimed_at_the_covered),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
