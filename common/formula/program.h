/* A compiled formula: steps for a stack machine, which only jumps forwards, and then its text. */
#ifndef ONCEMORE_FORMULA_PROGRAM_H
#define ONCEMORE_FORMULA_PROGRAM_H

#include "common/formula/formula.h"

/* Within one level of nesting, a value may wait for each precedence and for a call's arguments. */
enum { FORMULA_MAX_STACK = 10 * (FORMULA_MAX_NESTING + 1) };

typedef enum operation {
    /* These push a value. */
    OP_NUMBER,
    OP_READ,
    /* These go to `operand`. The last two keep the value that made them jump. */
    OP_JUMP,
    OP_JUMP_UNLESS,
    OP_AND,
    OP_OR,
    /* These replace one value. */
    OP_NEGATE,
    OP_NOT,
    OP_FLOOR,
    OP_CEIL,
    OP_ROUND,
    OP_ABS,
    OP_SQRT,
    /* These replace two. */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_POWER,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_MIN,
    OP_MAX,
    OP_ROLL,
} operation;

typedef struct formula_step {
    operation operation;
    uint16_t start, length; /* in the text */
    union {
        double number;
        uint32_t operand;
    };
} formula_step;

struct formula {
    size_t size, step_count;
    formula_step steps[];
};

#endif
