/* Plays examples/staples, a test for each staple. */
#include "tests/script/bout.h"

static pack *staples;

static void refuse(void *context, const pack_diagnostic *diagnostic)
{
    (void)context;
    fail_msg("%s", diagnostic->text);
}

static int load(void **state)
{
    (void)state;
    const char *folder = ONCEMORE_SOURCE_DIR "/examples/staples";
    staples = pack_load(&folder, 1, refuse, NULL);
    return !script_attach(staples, refuse, NULL);
}

static int unload(void **state)
{
    assert_string_equal(failures(), "");
    pack_free(staples);
    return bout_end(state);
}

static const char *face(const char *foes)
{
    return bout_start(staples, "Trickster", 1, foes);
}

static const char *creature_of(int index)
{
    return staples->creatures[bout.participants[index].creature].name;
}

static void two_phases(void **state)
{
    (void)state;
    face("Lich");
    while (!strstr(bout_attack(FOE), "say:You have only freed me. transformed"))
        assert_in_range(bout.participants[FOE].hp, 101, 200);
    assert_string_equal(creature_of(FOE), "Risen Lich");
    assert_in_range(bout.participants[FOE].hp, 101, 200);
}

static void summons(void **state)
{
    (void)state;
    face("Bone Caller");
    assert_contains(bout_pass(), "summoned");
    assert_string_equal(creature_of(2), "Rattler");
    assert_null(strstr(bout_pass(), "summoned"));
    assert_contains(bout_attack(2), "eliminated summoned");
}

static void cover(void **state)
{
    (void)state;
    face("Rich Uncle,Bodyguard");
    bout_attack(1);
    assert_int_equal(bout.participants[1].hp, 100);
    assert_true(bout.participants[2].hp < 200);
}

static void a_true_counter(void **state)
{
    (void)state;
    face("Duelist");
    assert_null(strstr(strstr(bout_pass(), "0-") + 1, "0-"));
    assert_non_null(strstr(strstr(bout_attack(FOE), "0-") + 1, "0-"));
}

static void damage_from_missing_hp(void **state)
{
    (void)state;
    face("Siege Golem");
    assert_string_equal(bout_cast("Grudge", FOE), "not usable");
    bout.participants[HERO].hp -= 123;
    assert_contains(bout_cast("Grudge", FOE), "1-123");
}

static void stealing(void **state)
{
    (void)state;
    face("Rich Uncle");
    for (int tries = 0; tries < 10; tries++)
        bout_cast("Steal", FOE);
    assert_int_equal(bout.bag.kinds, 1);
    assert_int_equal(bout.bag.entries[0].count, 1);
}

static void an_own_picture(void **state)
{
    (void)state;
    assert_contains(staples->catalog, "\"sprite\":\"art/lich.png\"");
    assert_string_equal(pack_find_art(staples, "lich.png")->media_type, "image/png");
}

static void a_telegraphed_move(void **state)
{
    (void)state;
    face("Siege Golem");
    assert_null(strstr(bout_pass(), "0-120"));
    assert_string_equal(bout_pass(), "say:LIFTING.");
    assert_string_equal(bout_pass(), "0-120");
}

static void a_pattern(void **state)
{
    (void)state;
    face("Clockwork Owl");
    for (int round = 1; round <= 6; round++)
        assert_int_equal(*bout_pass() == '\0', round % 3 == 0);
}

static void a_cooldown(void **state)
{
    (void)state;
    face("Siege Golem");
    assert_contains(bout_cast("Nova", NOBODY), "1-");
    for (int turn = 0; turn < 2; turn++) {
        assert_string_equal(bout_cast("Nova", NOBODY), "cooldown");
        bout_pass();
    }
    assert_contains(bout_cast("Nova", NOBODY), "1-");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_phases),
        cmocka_unit_test(summons),
        cmocka_unit_test(cover),
        cmocka_unit_test(a_true_counter),
        cmocka_unit_test(damage_from_missing_hp),
        cmocka_unit_test(stealing),
        cmocka_unit_test(an_own_picture),
        cmocka_unit_test(a_telegraphed_move),
        cmocka_unit_test(a_pattern),
        cmocka_unit_test(a_cooldown),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
