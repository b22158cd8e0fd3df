/* Scripts that are each within their budget, in numbers that would hold up a server. */
#include "common/combat/save.h"
#include "common/combat/script/meter.h"
#include "common/script/sandbox.h"
#include "tests/script/bout.h"

/* A script may begin just before an allowance ends. */
enum { ONE_MORE = SCRIPT_MAX_INSTRUCTIONS + 10000 };

static pack *slow;
static battle fight;
static combat_events events;

static int load(void **state)
{
    (void)state;
    static const char *const folder = ONCEMORE_SOURCE_DIR "/tests/script/slow";
    slow = pack_load(&folder, 1, NULL, NULL);
    return !script_attach(slow, NULL, NULL);
}

static int unload(void **state)
{
    (void)state;
    pack_free(slow);
    return 0;
}

static void start(const char *hero, const char *foe)
{
    party party;
    party_init(&party, slow);
    party_pick(&party, 0, pack_find(slow, PACK_CREATURES, hero));
    battle_setup setup = {.enemy_count = PACK_MAX_ENEMIES};
    for (int at = 0; at < PACK_MAX_ENEMIES; at++)
        setup.enemies[at] = pack_find(slow, PACK_CREATURES, foe);
    assert_int_equal(combat_start(&fight, &party, &setup, &events), COMBAT_OK);
}

static int count_events(event_kind kind)
{
    int count = 0;
    for (uint32_t at = 0; at < events.count; at++)
        count += events.list[at].kind == kind;
    return count;
}

static void play_bots(const char *hero, ai_kind ai, buffer *saved)
{
    start(hero, "Sage");
    for (int calls = 0; calls < 4; calls++) {
        combat_input input = {
            .kind = fight.waiting ? INPUT_AI : INPUT_CONTINUE, .actor = fight.open, .ai = ai};
        assert_int_equal(combat_apply(&fight, &input, &events), COMBAT_OK);
        assert_in_range(events.script_work.spent, 1,
                        COMBAT_SCRIPT_WORK_PER_CALL + WORK_FOR_THINKING + 2 * ONE_MORE);
        assert_int_equal(count_events(EVENT_FIZZLE), 0);
    }
    save_battle(saved, &fight);
}

static void trials_and_questions_end_at_the_same_place_every_time(void **state)
{
    (void)state;
    for (ai_kind ai = 0; ai <= AI_BEGINNER; ai++) {
        buffer first = {0}, second = {0};
        play_bots(ai == AI_TACTICIAN ? "Sage" : "Doubter", ai, &first);
        play_bots(ai == AI_TACTICIAN ? "Sage" : "Doubter", ai, &second);
        assert_int_equal(first.length, second.length);
        assert_memory_equal(first.data, second.data, first.length);
        assert_int_equal(fight.participants[0].sp, 100); /* no refused spell was cast */
        buffer_free(&first);
        buffer_free(&second);
    }
}

static void an_option_that_was_not_asked_about_is_asked_when_it_is_chosen(void **state)
{
    (void)state;
    static combat_option_list options;
    start("Doubter", "Sage");
    combat_options(&fight, &options);
    assert_int_equal(options.list[1].blocked, COMBAT_NOT_USABLE);
    const combat_option *last = &options.list[options.count - 2];
    assert_int_equal(last->blocked, COMBAT_OK);
    combat_input input = {.kind = INPUT_SPELL, .spell_index = last->spell_index, .target = 1};
    assert_int_equal(combat_apply(&fight, &input, &events), COMBAT_NOT_USABLE);
}

static void the_hooks_of_one_action_share_an_allowance(void **state)
{
    (void)state;
    start("Sage", "Fusser");
    combat_input input = {.kind = INPUT_ATTACK, .target = 1};
    assert_int_equal(combat_apply(&fight, &input, &events), COMBAT_OK);
    assert_in_range(events.script_work.spent, WORK_FOR_EFFECTS, WORK_FOR_EFFECTS + ONE_MORE);
    assert_int_equal(count_events(EVENT_DAMAGE), 1);
    assert_true(count_events(EVENT_FIZZLE) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trials_and_questions_end_at_the_same_place_every_time),
        cmocka_unit_test(an_option_that_was_not_asked_about_is_asked_when_it_is_chosen),
        cmocka_unit_test(the_hooks_of_one_action_share_an_allowance),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
