#include "common/combat/trace.h"
#include "tests/rules/fight.h"

/* A bound of 2^32 - 1 gives each word less one. */
static uint64_t next_word(combat_rng *rng)
{
    return rng_below(rng, UINT32_MAX) + 1;
}

TEST(the_stream_is_chacha20_of_the_seed)
{
    combat_rng rng = {0};
    assert_int_equal(next_word(&rng),
                     0xade0b876); /* RFC 8439, A.1: the first two blocks of the zero key */
    rng = (combat_rng){.position = 16};
    assert_int_equal(next_word(&rng), 0xbee7079f);
}

TEST(a_stream_goes_on_from_its_position_alone)
{
    combat_rng running = {.seed = "seed"};
    for (int draw = 0; draw < 3 * RNG_CACHE_WORDS; draw++) {
        combat_rng restored = {.seed = "seed", .position = running.position};
        assert_int_equal(next_word(&restored), next_word(&running));
    }
}

TEST(draws_are_even_where_a_remainder_would_not_be)
{
    const uint64_t bounds[] = {UINT64_C(3) << 30, UINT64_C(3) << 62};
    for (size_t at = 0; at < COUNT_OF(bounds); at++) {
        combat_rng rng = {.seed = "even"};
        int low = 0, multiples = 0;
        for (int draw = 0; draw < 9000; draw++) {
            uint64_t value = rng_below(&rng, bounds[at]);
            low += value < bounds[at] / 3;
            multiples += value % 3 == 0;
        }
        assert_in_range(low, 2800, 3200);
        assert_in_range(multiples, 2800, 3200);
    }
}

static void write_line(void *context, const combat_trace *trace)
{
    buffer_add_format(context, "%s: ", event_source_name(fight.pack, trace->source));
    combat_trace_describe(context, trace);
    buffer_add_char(context, '\n');
}

TEST(the_trace_tells_every_roll_and_modifier)
{
    FIGHT(.heroes = {"'accuracy':2.5,'baseCrit':5," SLASH("1d6+1", "") "," KNOWS(
              PASSIVE("Boost", "'do':'alterAttack','multiplier':1.5"))},
          .foes = {"'baseBlock':10,'resistances':{'SLASHING':50}"});
    buffer text = {0};
    fight.events.trace = write_line;
    fight.events.trace_context = &text;
    ROLLS(57, 4, 4999);
    attack("Foe");
    fight.events.trace = NULL;
    assert_string_equal(buffer_text(&text),
                        "Slash: to-hit roll 57 + 2.5 against dodge 0 and window 10\n"
                        "Slash: 1d6 + 1 rolls 5\n"
                        "Slash: hit 5 + 0 for the stat = 5\n"
                        "Slash: crit roll 4.999, needs under 5\n"
                        "Slash: the crit multiplies 5 by 2\n"
                        "Slash: hits 10 + extra 0 = 10\n"
                        "Boost: 10 x 1.5 = 15\n"
                        "Slash: 15 at resistance 50 = 7\n"
                        "Slash: buildup 0 + 10 = 10\n"
                        ": starts its turn with 9993 HP, 100 SP and 100 stamina\n"
                        ": starts its turn with 1000 HP, 100 SP and 100 stamina\n");
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stream_is_chacha20_of_the_seed),
        cmocka_unit_test(a_stream_goes_on_from_its_position_alone),
        cmocka_unit_test(draws_are_even_where_a_remainder_would_not_be),
        cmocka_unit_test(the_trace_tells_every_roll_and_modifier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
