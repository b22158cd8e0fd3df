#include "common/journey/wounds.h"

#include "common/combat/arithmetic.h"
#include "common/combat/party.h"

static bool is_seated(const party *party, int seat)
{
    return party->heroes[seat].creature != PACK_NONE;
}

hero_gauges journey_gauges(const journey *journey, const party *party, int seat)
{
    derived_values values;
    boon_list held = journey_held_properties(journey);
    party_hero_values(party, seat, &held, &values);
    const seat_wounds *wounds = &journey->wounds[seat];
    return (hero_gauges){(int32_t)greater(1, values.max_hp - wounds->hp), values.max_hp,
                         (int32_t)greater(0, values.max_sp - wounds->sp), values.max_sp};
}

void wounds_carry(journey *journey, const party *party, const participant *who)
{
    seat_wounds *wounds = &journey->wounds[who->seat];
    boon_list held = journey_held_properties(journey);
    derived_values own;
    hero_vitals left = party_vitals_left(party, who, &held, &own);
    wounds->hp = (int32_t)greater(0, own.max_hp - left.hp);
    wounds->sp = (int32_t)greater(0, own.max_sp - left.sp);
    if (who->out != OUT_ELIMINATED || !is_seated(party, who->seat))
        return;
    int32_t max_hp = journey_gauges(journey, party, who->seat).max_hp;
    wounds->hp = max_hp - percent_of(max_hp, journey_definition(journey)->revive_percent);
}

/* With the maxima of the seat's hero, or of the one that left it. */
static seat_wounds measure(const journey *journey, const party *party, int seat)
{
    if (!is_seated(party, seat))
        return journey->wounds[seat];
    hero_gauges now = journey_gauges(journey, party, seat);
    return (seat_wounds){now.max_hp - now.hp, now.max_sp - now.sp, now.max_hp, now.max_sp};
}

/* An older save does not have the maxima of a hero that left, and there any rest heals it. */
static int32_t rested(int32_t wound, int32_t maximum, milli percent)
{
    return maximum ? (int32_t)greater(0, wound - percent_of(maximum, percent)) : 0;
}

void wounds_rest(journey *journey, const party *party, milli percent)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        seat_wounds now = measure(journey, party, seat);
        journey->wounds[seat].hp = rested(now.hp, now.max_hp, percent);
        journey->wounds[seat].sp = rested(now.sp, now.max_sp, percent);
    }
}

void journey_see_off(journey *journey, const party *party, int seat)
{
    if (journey_is_running(journey))
        journey->wounds[seat] = measure(journey, party, seat);
}

/* The wound of a newcomer with the maximum `own`, after one that left `wound` of its `maximum`. */
static int32_t passed_on(int32_t wound, int32_t maximum, int32_t own)
{
    if (!wound || !maximum)
        return wound;
    int64_t left = greater(0, maximum - wound);
    return own - (int32_t)lesser(left, left * own / maximum);
}

void journey_welcome(journey *journey, const party *party, int seat)
{
    if (!journey_is_running(journey))
        return;
    hero_gauges own = journey_gauges(journey, party, seat);
    seat_wounds worst = {0};
    int source = seat;
    for (int other = 0; other < PARTY_SEATS; other++) {
        const seat_wounds *left = &journey->wounds[other];
        seat_wounds taken = {.hp = passed_on(left->hp, left->max_hp, own.max_hp),
                             .sp = passed_on(left->sp, left->max_sp, own.max_sp)};
        if ((other == seat || !is_seated(party, other)) &&
            (taken.hp > worst.hp || (taken.hp == worst.hp && taken.sp > worst.sp))) {
            worst = taken;
            source = other;
        }
    }
    journey->wounds[source] = journey->wounds[seat];
    journey->wounds[seat] = worst;
}

static int32_t shortfall(int32_t given, int32_t maximum)
{
    return given < 0 || given > maximum ? 0 : maximum - given;
}

void journey_take_given_vitals(journey *journey, party *party)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        hero_vitals *given = &party->heroes[seat].vitals;
        if (!given->given)
            continue;
        hero_gauges gauges = journey_gauges(journey, party, seat);
        journey->wounds[seat] = (seat_wounds){.hp = shortfall(given->hp, gauges.max_hp),
                                              .sp = shortfall(given->sp, gauges.max_sp)};
        *given = (hero_vitals){0};
    }
}
