/* The pace of the shots, on a clock that the test holds. */
#include <locale.h>
#include <stdlib.h>

#include "client/terminal/game/playback.h"
#include "client/terminal/text/text.h"
#include "common/text/alloc.h"
#include "tests/support/scratch.h"
#include "tests/terminal/fixture.h"

#define PLAYED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

enum { WOLF_HP = 1000 };

static int set_up(void **state)
{
    playback *playback = *state = alloc_zeroed(1, sizeof *playback);
    playback->logbook = alloc_zeroed(1, sizeof *playback->logbook);
    return 0;
}

static int tear_down(void **state)
{
    playback *playback = *state;
    playback_clear(playback);
    logbook_free(playback->logbook);
    free(playback->logbook);
    free(playback);
    return 0;
}

/* A dump whose shots each take 1 HP from the wolf. `more` is JSON members for every action. */
static void add_shots(playback *playback, int hp_before, int shots, const char *more,
                      int64_t now_ms)
{
    buffer text = {0};
    buffer_add_format(&text,
                      "{\"seedhash\":\"00\",\"outcome\":\"\",\"participants\":[{\"seat\":0},"
                      "{\"hp\":%d,\"maxhp\":%d}],\"turns\":[",
                      hp_before - shots, WOLF_HP);
    for (int i = 1; i <= shots; i++)
        buffer_add_format(
            &text, "[{\"kind\":\"damage\",\"caster\":0,\"target\":1,\"damage\":1,\"left\":%d%s}]%s",
            hp_before - i, more, i < shots ? "," : "");
    buffer_add_text(&text, "]}");
    cJSON *battle = text_parse_clean(buffer_span(&text));
    assert_non_null(battle);
    playback_add(playback, battle, now_ms);
    cJSON_Delete(battle);
    buffer_free(&text);
}

static int wolf_hp(const playback *playback)
{
    return dump_int(dump_participant(playback->shown, 1), "hp", -1);
}

/* Gives the time at which the last shot has left the screen. */
static int64_t play_out(playback *playback)
{
    while (playback_is_busy(playback))
        playback_advance(playback, playback->next_ms);
    return playback->next_ms;
}

static void shots_play_one_by_one_and_the_bars_follow(void **state)
{
    add_shots(*state, WOLF_HP, 3, "", 0);
    playback_advance(*state, 599);
    assert_int_equal(wolf_hp(*state), 999);
    playback_advance(*state, 600);
    assert_int_equal(wolf_hp(*state), 998);
    assert_int_equal(play_out(*state), 1800);
    assert_int_equal(wolf_hp(*state), 997);
}

static void a_long_run_is_over_within_six_seconds(void **state)
{
    add_shots(*state, WOLF_HP, 200, "", 0);
    add_shots(*state, 800, 200, "", 0);
    assert_in_range(play_out(*state), 5000, 6000);
    assert_int_equal(wolf_hp(*state), 600);
}

static void skipping_loses_no_line_of_the_log(void **state)
{
    playback *playback = *state;
    add_shots(playback, WOLF_HP, 50, "", 0);
    playback_skip(playback, 1);
    assert_false(playback_is_busy(playback));
    assert_int_equal(wolf_hp(playback), 950);
    assert_int_equal(playback->logbook->count, 1 + 50);
}

static void a_crit_bursts_and_shakes_by_the_stacks_it_spends(void **state)
{
    playback *playback = *state;
    add_shots(playback, WOLF_HP, 1, ",\"report\":{\"crits\":1,\"stacks\":3}", 0);
    assert_int_equal(count_in(text_of(&playback->banner), "✦"), 2);
    assert_int_equal(playback->shake_until_ms, 180);
    playback_skip(playback, 0);
    add_shots(playback, 999, 1, ",\"report\":{\"crits\":1,\"stacks\":40}", 0);
    assert_int_equal(count_in(text_of(&playback->banner), "✦"), 18);
    assert_int_equal(playback->shake_until_ms, 550);
    assert_non_null(strstr(text_of(&playback->popups[1]), "CRITICAL"));
}

static void add_dump(playback *playback, const char *json)
{
    buffer text = {0};
    add_with_quotes(&text, json);
    cJSON *battle = text_parse_clean(buffer_span(&text));
    playback_add(playback, battle, 0);
    cJSON_Delete(battle);
    buffer_free(&text);
}

static void a_cost_a_summon_and_a_new_form_show_with_their_own_shots(void **state)
{
    playback *playback = *state;
    add_dump(playback, "{'participants':[{'seat':0,'sp':9},{'name':'Mage','hp':5,'maxhp':5}]}");
    add_dump(playback, "{'participants':[{'seat':0,'sp':6},{'name':'Lich','hp':8,'maxhp':8},"
                       "{'hp':0,'maxhp':3,'out':'eliminated'}],'turns':["
                       "[{'kind':'miss','caster':0,'target':1}],"
                       "[{'kind':'summoned','caster':1,'target':2}],"
                       "[{'kind':'transformed','target':1,'left':8,'maxhp':8}]]}");
    assert_int_equal(dump_int(dump_participant(playback->shown, 0), "sp", 0), 6);
    assert_null(dump_participant(playback->shown, 2));
    playback_advance(playback, playback->next_ms);
    assert_int_equal(dump_int(dump_participant(playback->shown, 2), "hp", 0), 3);
    assert_true(dump_is(dump_participant(playback->shown, 1), "name", "Mage"));
    playback_advance(playback, playback->next_ms);
    assert_true(dump_is(dump_participant(playback->shown, 1), "name", "Lich"));
    assert_int_equal(wolf_hp(playback), 8);
}

static void wide_characters_are_never_cut_or_wrapped_in_half(void **state)
{
    (void)state;
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    buffer cell = {0};
    text_add_cell(&cell, "勇者さくら", 6);
    assert_string_equal(buffer_text(&cell), "勇者…" PLAIN " ");
    assert_int_equal(text_row_count("勇者さくら", 5), 3);
    assert_int_equal(text_width("e\u0301"), 1);
    buffer_free(&cell);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAYED(shots_play_one_by_one_and_the_bars_follow),
        PLAYED(a_long_run_is_over_within_six_seconds),
        PLAYED(skipping_loses_no_line_of_the_log),
        PLAYED(a_crit_bursts_and_shakes_by_the_stacks_it_spends),
        PLAYED(a_cost_a_summon_and_a_new_form_show_with_their_own_shots),
        cmocka_unit_test(wide_characters_are_never_cut_or_wrapped_in_half),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
