#include "tests/kit/support.h"

#include "client/load/ledger.h"
#include "client/load/skim.h"

static void skimming_is_not_fooled_by_names_or_nested_keys(void **state)
{
    (void)state;
    const char *text = "{\"name\":\"\\\"turn\\\":9}]\\\\\",\"inner\":{\"turn\":8,\"a\":[[]]}, "
                       "\"turns\" : [ 3 , {\"on\":true} ],\"turn\":-5,\"url\":\"http:\\/\\/a\"}";
    char url[16];
    assert_int_equal(skim_int(skim_member(text, "turn"), 0), -5);
    assert_int_equal(skim_int(skim_member(text, "absent"), 4), 4);
    assert_true(skim_is_true(skim_member(skim_item(skim_member(text, "turns"), 1), "on")));
    assert_null(skim_item(skim_member(text, "turns"), 2));
    skim_text(skim_member(text, "url"), url, sizeof url);
    assert_string_equal(url, "http://a");

    for (size_t length = 0; length < strlen(text) - 1; length++) {
        char *cut = alloc_copy(text, length);
        skim_text(skim_member(cut, "url"), url, sizeof url);
        assert_string_equal(url, "");
        free(cut);
    }
}

static void percentiles_are_within_one_percent(void **state)
{
    (void)state;
    latency_histogram *histogram = alloc_zeroed(1, sizeof *histogram);
    assert_int_equal(latency_percentile_us(histogram, 50), 0);
    for (int64_t us = 1; us <= 100000; us++)
        latency_add(histogram, us);
    assert_in_range(latency_percentile_us(histogram, 50), 50000, 50500);
    assert_in_range(latency_percentile_us(histogram, 99), 99000, 99990);
    assert_int_equal(latency_percentile_us(histogram, 100), 100000);
    latency_add(histogram, INT64_MAX / 2);
    assert_int_equal(histogram->max_us, INT64_MAX / 2);
    free(histogram);
}

typedef struct books {
    room_ledger room;
    player_ledger ada, bo;
    load_tally tally;
} books;

/* Ada has made choices 1 to 5; Bo has read none of the states yet. */
static int play_five(void **state)
{
    books *all = *state = alloc_zeroed(1, sizeof *all);
    for (int64_t turn = 1; turn <= 5; turn++) {
        ledger_state(&all->room, &all->ada, turn + 1, turn + 1, &all->tally);
        ledger_acknowledged(&all->room, &all->ada, turn, turn, &all->tally);
    }
    return 0;
}

static int close_books(void **state)
{
    free(*state);
    return 0;
}

static void a_player_who_reads_late_has_lost_nothing(void **state)
{
    books *all = *state;
    ledger_state(&all->room, &all->bo, 2, 2, &all->tally);
    assert_int_equal(all->tally.lost + all->tally.duplicated, 0);
}

static void a_setback_counts_each_lost_choice_once_for_the_whole_room(void **state)
{
    books *all = *state;
    ledger_resuming(&all->room, &all->ada);
    ledger_resuming(&all->room, &all->bo);
    ledger_state(&all->room, &all->bo, 100, 4, &all->tally);
    ledger_state(&all->room, &all->ada, 101, 4, &all->tally);
    ledger_state(&all->room, &all->ada, 102, 5, &all->tally);
    ledger_acknowledged(&all->room, &all->ada, 4, 4, &all->tally);
    assert_int_equal(all->tally.lost, 2);
    assert_int_equal(all->tally.duplicated, 0);
}

static void a_falling_seq_is_a_loss(void **state)
{
    books *all = *state;
    ledger_state(&all->room, &all->ada, 5, 6, &all->tally);
    assert_int_equal(all->tally.lost, 1);
}

static void an_ok_that_moved_no_turn_is_a_loss(void **state)
{
    books *all = *state;
    ledger_acknowledged(&all->room, &all->ada, 6, 6, &all->tally);
    assert_int_equal(all->tally.lost, 1);
}

static void an_ok_for_a_turn_that_had_passed_was_applied_twice(void **state)
{
    books *all = *state;
    ledger_state(&all->room, &all->ada, 8, 8, &all->tally);
    ledger_acknowledged(&all->room, &all->ada, 6, 7, &all->tally);
    assert_int_equal(all->tally.duplicated, 1);
    assert_int_equal(all->tally.lost, 0);
}

#define WITH_BOOKS(test) cmocka_unit_test_setup_teardown(test, play_five, close_books)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skimming_is_not_fooled_by_names_or_nested_keys),
        cmocka_unit_test(percentiles_are_within_one_percent),
        WITH_BOOKS(a_player_who_reads_late_has_lost_nothing),
        WITH_BOOKS(a_setback_counts_each_lost_choice_once_for_the_whole_room),
        WITH_BOOKS(a_falling_seq_is_a_loss),
        WITH_BOOKS(an_ok_that_moved_no_turn_is_a_loss),
        WITH_BOOKS(an_ok_for_a_turn_that_had_passed_was_applied_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
