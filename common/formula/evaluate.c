/* Only operations whose result IEEE 754 fixes to the bit, so a replay verifies on any machine. */
#include <math.h>

#include "common/formula/program.h"

size_t formula_size(const formula *formula)
{
    return formula->size;
}

const char *formula_text(const formula *formula)
{
    return (const char *)(formula->steps + formula->step_count);
}

static double within(double value, double limit)
{
    if (isnan(value))
        return 0;
    return value < -limit ? -limit : value > limit ? limit : value;
}

static double round_half_up(double value)
{
    double below = floor(value);
    return value - below >= 0.5 ? below + 1 : below;
}

/* The C library's pow differs between machines. This takes squares for the exponent's whole part,
 * and square roots for its fraction. */
static double power(double base, double exponent)
{
    double size = fabs(within(exponent, FORMULA_MAX_VALUE)), fraction = size - floor(size);
    double result = 1, square = base, root = base;
    if (base < 0 && fraction > 0)
        return 0;
    for (uint64_t whole = (uint64_t)size; whole; whole >>= 1) {
        result *= whole & 1 ? square : 1;
        square *= square;
    }
    bool is_inexact = fraction > 0;
    for (int bit = 0; bit < 64 && fraction > 0; bit++) {
        root = sqrt(root);
        fraction *= 2;
        result *= fraction >= 1 ? root : 1;
        fraction -= floor(fraction);
    }
    if (exponent < 0 && result != 0)
        result = 1 / result;
    /* So that 8 ** (1 / 3) does not floor to 1. */
    double nearest = round_half_up(result);
    return is_inexact && fabs(result - nearest) < nearest * 1e-13 ? nearest : result;
}

static double apply_to_one(operation operation, double value)
{
    switch (operation) {
    case OP_NEGATE:
        return -value;
    case OP_NOT:
        return value == 0;
    case OP_FLOOR:
        return floor(value);
    case OP_CEIL:
        return ceil(value);
    case OP_ROUND:
        return round_half_up(value);
    case OP_ABS:
        return fabs(value);
    default:
        return value > 0 ? sqrt(value) : 0;
    }
}

static double apply_to_two(operation operation, double left, double right)
{
    switch (operation) {
    case OP_ADD:
        return left + right;
    case OP_SUBTRACT:
        return left - right;
    case OP_MULTIPLY:
        return left * right;
    case OP_DIVIDE:
        return right == 0 ? 0 : left / right;
    case OP_REMAINDER:
        return right == 0 ? 0 : fmod(left, right);
    case OP_POWER:
        return power(left, right);
    case OP_LESS:
        return left < right;
    case OP_AT_MOST:
        return left <= right;
    case OP_GREATER:
        return left > right;
    case OP_AT_LEAST:
        return left >= right;
    case OP_EQUAL:
        return left == right;
    case OP_UNEQUAL:
        return left != right;
    case OP_MIN:
        return right < left ? right : left;
    default:
        return right > left ? right : left;
    }
}

static double roll(formula_world *world, double from, double to, span spelling)
{
    const double most = 1e9;
    int64_t first = (int64_t)floor(within(from, most)), second = (int64_t)floor(within(to, most));
    return first < second ? world->roll(world, first, second, spelling)
                          : world->roll(world, second, first, spelling);
}

// NOLINTBEGIN(clang-analyzer-core.*): the compiler emits no step that finds the stack empty
double formula_evaluate(const formula *formula, formula_world *world)
{
    double waiting[FORMULA_MAX_STACK], *next = waiting, top = 0;
    const char *text = formula_text(formula);
    for (size_t at = 0; at < formula->step_count;) {
        const formula_step *step = &formula->steps[at++];
        operation operation = step->operation;
        span spelling = {text + step->start, step->length};
        if (operation <= OP_READ) {
            *next++ = top;
            top = operation == OP_READ ? world->read(world, step->operand, spelling) : step->number;
        } else if (operation == OP_ROLL) {
            top = roll(world, *--next, top, spelling);
        } else if (operation >= OP_ADD) {
            top = apply_to_two(operation, *--next, top);
        } else if (operation >= OP_NEGATE) {
            top = apply_to_one(operation, top);
        } else {
            bool jumps = operation == OP_JUMP || (top != 0) == (operation == OP_OR);
            if (jumps)
                at = step->operand;
            if (!jumps || operation == OP_JUMP_UNLESS)
                top = *--next;
        }
    }
    return within(top, FORMULA_MAX_VALUE);
}
// NOLINTEND(clang-analyzer-core.*)
