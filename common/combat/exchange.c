#include "common/combat/exchange.h"

#include <math.h>
#include <stdio.h>

#include "common/combat/party/creature.h"
#include "common/content/variables.h"
#include "common/formula/formula.h"

enum { TOLD_BYTES = 2 * FORMULA_MAX_BYTES };

typedef struct formula_reader {
    formula_world world;
    const exchange *exchange;
    char *told; /* for the trace: the formula with its values; or NULL */
    size_t told_length;
} formula_reader;

bool participant_holds(const pack *pack, const participant *who, uint32_t name_id)
{
    for (int at = 0; at < who->status_count; at++)
        if (pack->effects[who->statuses[at].effect].status.name_id == name_id)
            return true;
    for (int at = 0; at < who->property_count; at++)
        if (pack->properties[who->properties[at].property].name_id == name_id)
            return true;
    const traits *held[MAX_HELD_TRAITS];
    for (int at = creature_traits(pack, who, held); at-- > 0;)
        for (int flag = 0; flag < held[at]->flag_count; flag++)
            if (held[at]->flags[flag] == name_id)
                return true;
    return who->ailment != PACK_NONE && pack->ailments[who->ailment].name_id == name_id;
}

static int32_t highest_hero_level(const battle *battle)
{
    int64_t level = 0;
    for (int index = 0; index < battle->participant_count; index++)
        if (has_seat(&battle->participants[index]))
            level = greater(level, battle->participants[index].level);
    return (int32_t)level;
}

#define VARIABLE_CASE(name, value)                                                                 \
    case VARIABLE_##name:                                                                          \
        return value;

static double value_of_variable(const exchange *exchange, uint32_t variable)
{
    const participant *who = variable_is_of_target(variable) ? exchange->target : exchange->caster;
    switch (variable_kind_of(variable)) {
        PARTICIPANT_VARIABLES(VARIABLE_CASE)
    case VARIABLE_STAT:
        return who->values.stats[variable_index(variable)] / 1e3;
    case VARIABLE_HAS:
        return participant_holds(exchange->battle->pack, who, variable_index(variable));
    case VARIABLE_ROUND:
        return exchange->battle->round;
    case VARIABLE_PARTY_LEVEL:
        return highest_hero_level(exchange->battle);
    default:
        return exchange->amount;
    }
}

static double tell_value(formula_reader *reader, span spelling, double value)
{
    if (reader->told && reader->told_length < TOLD_BYTES)
        reader->told_length += (size_t)snprintf(
            reader->told + reader->told_length, TOLD_BYTES - reader->told_length, "%s%.*s = %.10g",
            reader->told_length ? ", " : " with ", (int)spelling.length, spelling.data, value);
    return value;
}

static double read_variable(formula_world *world, uint32_t variable, span spelling)
{
    formula_reader *reader = (formula_reader *)world;
    return tell_value(reader, spelling, value_of_variable(reader->exchange, variable));
}

static double roll_for_formula(formula_world *world, int64_t low, int64_t high, span spelling)
{
    formula_reader *reader = (formula_reader *)world;
    play *play = reader->exchange->rolling;
    return tell_value(reader, spelling,
                      play ? (double)roll_between(play, low, high) : (double)(low + high) / 2);
}

__attribute__((noinline)) static double traced_value(formula_reader *reader, const formula *formula)
{
    char values[TOLD_BYTES] = "", text[FORMULA_MAX_BYTES + TOLD_BYTES + 32];
    reader->told = values;
    double value = formula_evaluate(formula, &reader->world);
    reader->told = NULL;
    snprintf(text, sizeof text, "%s = %.10g%s", formula_text(formula), value, values);
    play_trace_text(reader->exchange->rolling, text);
    return value;
}

double exchange_value(const exchange *exchange, const formula *formula)
{
    formula_reader reader = {{read_variable, roll_for_formula}, exchange, NULL, 0};
    if (exchange->rolling && exchange->rolling->events->trace)
        return traced_value(&reader, formula);
    return formula_evaluate(formula, &reader.world);
}

static int32_t floored(double value)
{
    const double most = COMBAT_MAX_AMOUNT;
    return (int32_t)floor(value < -most ? -most : value > most ? most : value);
}

static milli to_thousandths(double value)
{
    return floored(value * MILLI + 0.5);
}

int32_t exchange_floor(const exchange *exchange, const formula *formula)
{
    return floored(exchange_value(exchange, formula));
}

milli exchange_round(const exchange *exchange, const formula *formula)
{
    return to_thousandths(exchange_value(exchange, formula));
}

int32_t exchange_scaled(const exchange *exchange, const formula *factor, int32_t amount)
{
    return factor ? times_factor(amount, (milli)greater(0, exchange_round(exchange, factor)))
                  : amount;
}

typedef struct level_reader {
    formula_world world;
    int32_t level;
} level_reader;

static double read_level(formula_world *world, uint32_t variable, span spelling)
{
    (void)variable;
    (void)spelling;
    return ((level_reader *)world)->level;
}

int32_t level_formula_value(const formula *formula, int32_t level, bool in_thousandths)
{
    level_reader reader = {{read_level, NULL}, level};
    double value = formula_evaluate(formula, &reader.world);
    return in_thousandths ? to_thousandths(value) : floored(value);
}
