/* Text to steps, by recursive descent. After the first problem, every function returns at once. */
#include <stdarg.h>
#include <stdio.h>

#include "common/formula/program.h"
#include "common/text/alloc.h"
#include "common/text/utf8.h"

typedef struct parser {
    const char *text, *at;
    const formula_vocabulary *vocabulary;
    buffer *out, *problem;
    int nesting;
    bool failed;
} parser;

const char *const formula_functions[] = {"floor", "ceil", "round", "abs",  "sqrt",
                                         "min",   "max",  "clamp", "roll", NULL};

/* In the order of their names. Each argument after the first is folded in as it is read. */
static const struct function {
    operation first, later;
    int least, most;
    const char *takes;
} functions[] = {
    {OP_FLOOR, OP_FLOOR, 1, 1, "one value"},
    {OP_CEIL, OP_CEIL, 1, 1, "one value"},
    {OP_ROUND, OP_ROUND, 1, 1, "one value"},
    {OP_ABS, OP_ABS, 1, 1, "one value"},
    {OP_SQRT, OP_SQRT, 1, 1, "one value"},
    {OP_MIN, OP_MIN, 2, FORMULA_MAX_BYTES, "two values or more"},
    {OP_MAX, OP_MAX, 2, FORMULA_MAX_BYTES, "two values or more"},
    {OP_MAX, OP_MIN, 3, 3, "a value, its lowest and its highest"},
    {OP_ROLL, OP_ROLL, 2, 2, "a lowest and a highest value"},
};

/* A sign comes before any other that it starts with. */
static const struct infix {
    const char *sign;
    operation operation;
    int precedence;
} infixes[] = {
    {"||", OP_OR, 1},      {"&&", OP_AND, 2},     {"===", OP_EQUAL, 3},   {"!==", OP_UNEQUAL, 3},
    {"==", OP_EQUAL, 3},   {"!=", OP_UNEQUAL, 3}, {"<=", OP_AT_MOST, 4},  {">=", OP_AT_LEAST, 4},
    {"<", OP_LESS, 4},     {">", OP_GREATER, 4},  {"+", OP_ADD, 5},       {"-", OP_SUBTRACT, 5},
    {"*", OP_MULTIPLY, 6}, {"/", OP_DIVIDE, 6},   {"%", OP_REMAINDER, 6},
};

static void add_place(parser *parser, const char *at)
{
    size_t character = 1 + utf8_count(parser->text) - utf8_count(at);
    buffer_add_format(parser->problem, "at character %zu of the formula: ", character);
}

__attribute__((format(printf, 3, 4))) static void fail(parser *parser, const char *at,
                                                       const char *format, ...)
{
    if (parser->failed)
        return;
    char message[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    add_place(parser, at);
    buffer_add_text(parser->problem, message);
    parser->failed = true;
}

static void fail_expecting(parser *parser, const char *expected)
{
    if (*parser->at)
        fail(parser, parser->at, "expected %s, not \"%.*s\"", expected,
             (int)utf8_prefix(parser->at, 12), parser->at);
    else
        fail(parser, parser->at, "expected %s, but it ends here", expected);
}

static bool sees(parser *parser, const char *sign)
{
    parser->at += strspn(parser->at, " \t\r\n");
    return !parser->failed && strncmp(parser->at, sign, strlen(sign)) == 0;
}

static bool takes(parser *parser, const char *sign)
{
    bool found = sees(parser, sign);
    parser->at += found ? strlen(sign) : 0;
    return found;
}

static void expect(parser *parser, const char *sign, const char *expected)
{
    if (!takes(parser, sign))
        fail_expecting(parser, expected);
}

static formula *program_of(const parser *parser)
{
    return (formula *)parser->out->data;
}

/* Returns its number. Its text runs from `start` to where the parser is. */
static size_t emit_spelled(parser *parser, formula_step step, const char *start)
{
    step.start = (uint16_t)(start - parser->text);
    step.length = (uint16_t)(parser->at - start);
    buffer_add(parser->out, &step, sizeof step);
    return program_of(parser)->step_count++;
}

static size_t emit(parser *parser, operation operation)
{
    return emit_spelled(parser, (formula_step){.operation = operation}, parser->at);
}

static void land_jump(parser *parser, size_t jump)
{
    program_of(parser)->steps[jump].operand = (uint32_t)program_of(parser)->step_count;
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool starts_word(char letter)
{
    return ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') || letter == '_' || letter & 0x80;
}

static span take_word(parser *parser)
{
    const char *start = parser->at;
    while (starts_word(*parser->at) || is_digit(*parser->at))
        parser->at++;
    return (span){start, (size_t)(parser->at - start)};
}

static int take_exponent(parser *parser)
{
    const char *at = parser->at;
    if (*at != 'e' && *at != 'E')
        return 0;
    int sign = at[1] == '-' ? -1 : 1, exponent = 0;
    at += at[1] == '-' || at[1] == '+' ? 2 : 1;
    for (; is_digit(*at); parser->at = ++at)
        exponent = exponent < 1000 ? exponent * 10 + *at - '0' : exponent;
    return sign * exponent;
}

/* Not strtod, which reads the locale. Up to 15 digits, one division gives the nearest double. */
static void parse_number(parser *parser)
{
    double digits = 0, scale = 1;
    int exponent = 0;
    for (bool after_point = false; is_digit(*parser->at) || (*parser->at == '.' && !after_point);
         parser->at++) {
        if (*parser->at == '.') {
            after_point = true;
        } else if (digits < 1e17) {
            digits = digits * 10 + (*parser->at - '0');
            exponent -= after_point;
        } else {
            exponent += !after_point;
        }
    }
    exponent += take_exponent(parser);
    for (int left = exponent < 0 ? -exponent : exponent; left > 0 && scale < 1e280; left--)
        scale *= 10;
    double number = exponent < 0 ? digits / scale : digits * scale;
    emit_spelled(parser, (formula_step){OP_NUMBER, .number = number}, parser->at);
}

static void parse_choice(parser *parser);

static void parse_call(parser *parser, span name, const struct function *function)
{
    if (function->first == OP_ROLL && !parser->vocabulary->may_roll)
        fail(parser, name.data, "this formula cannot roll");
    int count = 0;
    for (bool more = !takes(parser, ")"); more && !parser->failed;) {
        parse_choice(parser);
        more = takes(parser, ",");
        if (!more)
            expect(parser, ")", "an operator, a comma or )");
        if (++count > 1 || function->most == 1)
            emit_spelled(parser,
                         (formula_step){.operation = count > 2 ? function->later : function->first},
                         name.data);
    }
    if (count < function->least || count > function->most)
        fail(parser, name.data, "%.*s takes %s", (int)name.length, name.data, function->takes);
}

static span take_quoted(parser *parser)
{
    const char *end =
        sees(parser, "\"") || sees(parser, "'") ? strchr(parser->at + 1, *parser->at) : NULL;
    if (!end)
        return (span){0};
    span inside = {parser->at + 1, (size_t)(end - parser->at - 1)};
    parser->at = end + 1;
    return inside;
}

static void emit_read(parser *parser, const formula_name *name, const char *start)
{
    if (parser->failed)
        return;
    formula_step step = {.operation = OP_READ};
    buffer problem = {0};
    parser->failed =
        !parser->vocabulary->find(parser->vocabulary->context, name, &step.operand, &problem);
    if (parser->failed) {
        add_place(parser, start);
        buffer_add(parser->problem, problem.data, problem.length);
    }
    buffer_free(&problem);
    emit_spelled(parser, step, start);
}

static bool spells(span word, const char *known)
{
    return word.length == strlen(known) && memcmp(word.data, known, word.length) == 0;
}

static void parse_name(parser *parser)
{
    const char *start = parser->at;
    formula_name name = {.member = take_word(parser)};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (spells(name.member, formula_functions[i])) {
            expect(parser, "(", "( after a function's name");
            parse_call(parser, name.member, &functions[i]);
            return;
        }
    }
    if (spells(name.member, "true") || spells(name.member, "false")) {
        emit_spelled(parser, (formula_step){OP_NUMBER, .number = *start == 't'}, start);
        return;
    }
    if (*parser->at == '.') {
        parser->at++;
        name.owner = name.member;
        name.member = take_word(parser);
        if (!name.member.length)
            fail_expecting(parser, "a name after the dot");
    }
    const char *end = parser->at;
    if (takes(parser, "(") && (name.argument = take_quoted(parser)).data)
        expect(parser, ")", ")");
    else
        parser->at = end;
    emit_read(parser, &name, start);
}

static bool nests(parser *parser)
{
    if (++parser->nesting > FORMULA_MAX_NESTING + 1)
        fail(parser, parser->at, "this nests too deep; the limit is %d", FORMULA_MAX_NESTING);
    return !parser->failed;
}

static void parse_operand(parser *parser);

static void parse_nested_operand(parser *parser)
{
    if (nests(parser))
        parse_operand(parser);
    parser->nesting--;
}

/* A value with its signs and its power: -2 ** 2 is -4, and 2 ** 3 ** 2 is 512. */
static void parse_operand(parser *parser)
{
    if (takes(parser, "-") || takes(parser, "!") || takes(parser, "+")) {
        char sign = parser->at[-1];
        parse_nested_operand(parser);
        if (sign != '+')
            emit(parser, sign == '-' ? OP_NEGATE : OP_NOT);
        return;
    }
    if (takes(parser, "(")) {
        parse_choice(parser);
        expect(parser, ")", "an operator or )");
    } else if (is_digit(*parser->at) || (*parser->at == '.' && is_digit(parser->at[1]))) {
        parse_number(parser);
    } else if (starts_word(*parser->at)) {
        parse_name(parser);
    } else {
        fail_expecting(parser, "a number, a name or (");
    }
    if (takes(parser, "**")) {
        parse_nested_operand(parser);
        emit(parser, OP_POWER);
    }
}

static const struct infix *take_infix(parser *parser, int least_precedence)
{
    for (const struct infix *infix = infixes; infix < infixes + COUNT_OF(infixes); infix++)
        if (sees(parser, infix->sign))
            return infix->precedence >= least_precedence && takes(parser, infix->sign) ? infix
                                                                                       : NULL;
    return NULL;
}

static void parse_infixes(parser *parser, int least_precedence)
{
    parse_operand(parser);
    for (const struct infix *infix; (infix = take_infix(parser, least_precedence));) {
        bool may_skip = infix->operation == OP_AND || infix->operation == OP_OR;
        size_t jump = may_skip ? emit(parser, infix->operation) : 0;
        parse_infixes(parser, infix->precedence + 1);
        if (may_skip)
            land_jump(parser, jump);
        else
            emit(parser, infix->operation);
    }
}

static void parse_choice(parser *parser)
{
    if (nests(parser))
        parse_infixes(parser, 1);
    if (takes(parser, "?")) {
        size_t to_second = emit(parser, OP_JUMP_UNLESS);
        parse_choice(parser);
        expect(parser, ":", "an operator or :");
        size_t to_end = emit(parser, OP_JUMP);
        land_jump(parser, to_second);
        parse_choice(parser);
        land_jump(parser, to_end);
    }
    parser->nesting--;
}

bool formula_compile(const char *text, const formula_vocabulary *vocabulary, buffer *compiled,
                     buffer *problem)
{
    size_t length = strlen(text);
    if (length > FORMULA_MAX_BYTES) {
        buffer_add_format(problem, "this formula is %zu bytes long; the limit is %d", length,
                          FORMULA_MAX_BYTES);
        return false;
    }
    parser parser = {text, text, vocabulary, compiled, problem, 0, false};
    compiled->length = 0;
    buffer_add(compiled, &(formula){0}, sizeof(formula));
    parse_choice(&parser);
    if (!sees(&parser, "") || *parser.at)
        fail_expecting(&parser, *parser.at == '^' ? "an operator (a power is **)" : "an operator");
    buffer_add(compiled, text, length + 1);
    program_of(&parser)->size = compiled->length;
    return !parser.failed;
}
