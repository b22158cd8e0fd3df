#include <stdlib.h>

#include "server/store/delta.h"
#include "tests/store/node.h"

enum { MAX_BYTES = 700, ROUNDS = 20000 };

/* Returns the length of the delta. */
static size_t assert_round_trip(span before, span after)
{
    buffer delta = {0}, restored = {0};
    delta_put(&delta, before, after);
    binary_reader in = {.rest = buffer_span(&delta)};
    delta_get(&in, before, &restored);
    assert_false(in.failed);
    assert_int_equal(in.rest.length, 0);
    assert_int_equal(restored.length, after.length);
    assert_memory_equal(restored.data, after.data, after.length);
    size_t length = delta.length;
    buffer_free(&delta);
    buffer_free(&restored);
    return length;
}

static void a_small_change_makes_a_small_delta(void **state)
{
    (void)state;
    span before =
        text_span("Ada has 120 hit points, Grace has 9 of them, and the wolf has 35 left.");
    span after =
        text_span("Ada has 90 hit points, Grace has 109 of them, and the wolf has 35 left.");
    assert_int_equal(assert_round_trip(before, before), 6);
    assert_in_range(assert_round_trip(before, after), 7, 20);
    assert_round_trip((span){0}, after);
    assert_round_trip(before, (span){0});
}

static size_t draw(unsigned *seed, size_t bound)
{
    return (size_t)rand_r(seed) % bound;
}

static void any_edit_is_restored_exactly(void **state)
{
    (void)state;
    unsigned seed = 1;
    char before[MAX_BYTES], after[2 * MAX_BYTES];
    for (int round = 0; round < ROUNDS; round++) {
        size_t length = draw(&seed, MAX_BYTES), kinds = 1 + draw(&seed, 4), edited = 0;
        size_t rarity = 3 + draw(&seed, 200);
        for (size_t i = 0; i < length; i++) {
            before[i] = (char)draw(&seed, kinds);
            size_t edit = draw(&seed, rarity); /* 0 inserts, 1 replaces and 2 removes */
            if (edit < 2)
                after[edited++] = (char)draw(&seed, 256);
            if (edit == 0 || edit > 2)
                after[edited++] = before[i];
        }
        assert_round_trip((span){before, length}, (span){after, edited});
    }
}

static void a_copy_from_outside_the_earlier_version_is_refused(void **state)
{
    (void)state;
    static const span deltas[] = {{"\0\12\0\0\0", 5}, {"\0\2\1\0\0", 5}, {"\0\4\6\0\0", 5}};
    buffer restored = {0};
    for (size_t i = 0; i < sizeof deltas / sizeof *deltas; i++) {
        binary_reader in = {.rest = deltas[i]};
        delta_get(&in, text_span("four"), &restored);
        assert_true(in.failed);
    }
    buffer_free(&restored);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_change_makes_a_small_delta),
        cmocka_unit_test(any_edit_is_restored_exactly),
        cmocka_unit_test(a_copy_from_outside_the_earlier_version_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
