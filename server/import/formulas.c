/* A damage formula, which is JavaScript, as a pack's formula. It is only ever read, never run.
 * Operators mean the same in both, so they are copied; names and statements are translated. */
#include <ctype.h>
#include <stdlib.h>

#include "common/formula/formula.h"
#include "common/text/alloc.h"
#include "server/import/conversion.h"

enum { MAX_DEPTH = 12, MAX_ARGUMENTS = 8, MAX_LOCALS = 16, MAX_SOURCE_BYTES = 4000 };

/* A text that is NULL stands for what could not be read. */
typedef struct translator {
    conversion *work;
    row *skill;
    const char *at;
    int depth, branches, local_count;
    const char *local_names[MAX_LOCALS], *local_values[MAX_LOCALS];
} translator;

static bool sees(translator *from, const char *sign)
{
    for (;;) {
        from->at += strspn(from->at, " \t\r\n");
        if (strncmp(from->at, "//", 2) != 0)
            return strncmp(from->at, sign, strlen(sign)) == 0;
        from->at += strcspn(from->at, "\n");
    }
}

static bool takes(translator *from, const char *sign)
{
    bool found = sees(from, sign);
    from->at += found ? strlen(sign) : 0;
    return found;
}

static const char *take_word(translator *from)
{
    sees(from, "");
    const char *start = from->at;
    while (isalnum((unsigned char)*from->at) || *from->at == '_' || *from->at == '$')
        from->at++;
    return arena_copy(&from->work->arena, start, (size_t)(from->at - start));
}

static bool takes_keyword(translator *from, const char *keyword)
{
    const char *before = from->at;
    if (strcmp(take_word(from), keyword) == 0)
        return true;
    from->at = before;
    return false;
}

static bool is(const char *text, const char *known)
{
    return strcmp(text, known) == 0;
}

static const char *parameter_text(translator *from, char side, parameter which)
{
    if (which < PARAM_ATK)
        return formatted(from->work, "%c.%s", side, which == PARAM_MAX_HP ? "maxhp" : "maxsp");
    if (from->work->has_stat[which])
        return formatted(from->work, "%c.%s", side, parameter_names[which]);
    if (which == PARAM_TRG || which == PARAM_FDR)
        return NULL;
    return parameter_multiplies(which) ? "1" : "0";
}

static const char *field_of_battler(translator *from, char side, const char *name)
{
    static const char *const fields[][2] = {
        {"hp", "hp"}, {"mp", "sp"}, {"tp", "stamina"}, {"level", "level"}};
    name += *name == '_';
    if (is(name, "level") && side == 'a')
        from->skill->reads_own_level = true;
    else if (is(name, "level"))
        report_approximate(from->skill, "its formula reads the target's level, which is 1 for an "
                                        "enemy here and makes the amount 0 in the engine");
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (is(name, fields[i][0]))
            return formatted(from->work, "%c.%s", side, fields[i][1]);
    for (parameter which = 0; which <= PARAM_EXR; which++)
        if (is(name, parameter_names[which]))
            return parameter_text(from, side, which);
    return NULL;
}

static const char *holds(translator *from, char side, const char *name)
{
    return name ? has_text(from->work, side, name) : "0";
}

static const char *call_with_id(translator *from, char side, const char *name, const char *argument)
{
    conversion *work = from->work;
    if (!*argument || argument[strspn(argument, "0123456789")] || strlen(argument) > 6)
        return NULL;
    long id = strtol(argument, NULL, 10);
    const row *state = row_at(work, STATES, id);
    if (is(name, "isStateAffected"))
        return id == DEATH_STATE ? formatted(work, "(%c.hp == 0)", side)
                                 : holds(from, side, state ? state->name : NULL);
    if (id >= PARAM_COUNT)
        return NULL;
    if (is(name, "isBuffAffected") || is(name, "isDebuffAffected"))
        return holds(from, side, work->buffs[id][is(name, "isDebuffAffected")]);
    return is(name, "param") ? parameter_text(from, side, (parameter)id) : NULL;
}

static const char *call_on_battler(translator *from, char side, const char *name)
{
    conversion *work = from->work;
    if (is(name, "hpRate"))
        return formatted(work, "(%c.hp / %c.maxhp)", side, side);
    if (is(name, "mpRate"))
        return formatted(work, "(%c.sp / %c.maxsp)", side, side);
    if (is(name, "tpRate"))
        return formatted(work, "(%c.stamina / 100)", side);
    if (is(name, "isDying"))
        return formatted(work, "(%c.hp > 0 && %c.hp < %c.maxhp / 4)", side, side, side);
    if (is(name, "isDead") || is(name, "isAlive"))
        return formatted(work, "(%c.hp %s 0)", side, is(name, "isDead") ? "==" : ">");
    if (is(name, "isEnemy") || is(name, "isActor"))
        return formatted(work, "(%s%s)", is(name, "isActor") ? "!" : "",
                         holds(from, side, work->enemy_flag));
    if (is(name, "isGuard"))
        return holds(from, side, work->guard_flag);
    return is(name, "maxTp") ? "100" : NULL;
}

typedef struct arguments {
    int count; /* -1 if there is no call */
    const char *first, *second, *all;
} arguments;

static const char *call_on_math(translator *from, const char *name, arguments given)
{
    static const char *const alike[] = {"floor", "ceil", "round", "abs", "sqrt"};
    conversion *work = from->work;
    for (size_t i = 0; i < COUNT_OF(alike); i++)
        if (is(name, alike[i]) && given.count == 1)
            return formatted(work, "%s(%s)", name, given.all);
    if ((is(name, "min") || is(name, "max")) && given.count > 0)
        return formatted(work, "%s(%s)", given.count > 1 ? name : "", given.all);
    if (is(name, "pow") && given.count == 2)
        return formatted(work, "((%s) ** (%s))", given.first, given.second);
    if (is(name, "randomInt") && given.count == 1)
        return formatted(work, "roll(0, max(ceil(%s) - 1, 0))", given.first);
    return is(name, "random") && given.count == 0 ? "(roll(0, 99999) / 100000)" : NULL;
}

static const char *member_of(translator *from, const char *owner, const char *name, arguments given)
{
    if ((is(owner, "a") || is(owner, "b")) && given.count <= 1)
        return given.count < 0 ? field_of_battler(from, *owner, name)
               : given.count   ? call_with_id(from, *owner, name, given.first)
                               : call_on_battler(from, *owner, name);
    if (is(owner, "$gameTroop") && is(name, "turnCount") && !given.count)
        return "battle.round";
    if (is(owner, "$gameParty") && is(name, "highestLevel") && !given.count)
        return "battle.partylevel";
    return is(owner, "Math") ? call_on_math(from, name, given) : NULL;
}

static const char *read_expression(translator *from);

static bool read_arguments(translator *from, arguments *given)
{
    *given = (arguments){.count = takes(from, "(") ? 0 : -1};
    while (given->count >= 0 && !takes(from, ")")) {
        const char *next = !given->count || takes(from, ",") ? read_expression(from) : NULL;
        if (!next || given->count == MAX_ARGUMENTS)
            return false;
        given->all = given->count ? formatted(from->work, "%s, %s", given->all, next) : next;
        *(given->count++ ? &given->second : &given->first) = next;
    }
    return true;
}

static const char *local_value(const translator *from, const char *name)
{
    for (int at = from->local_count; at-- > 0;)
        if (is(from->local_names[at], name))
            return from->local_values[at];
    return is(name, "true") || is(name, "false") ? name : NULL;
}

/* Follows dots, calls and indices from a value or from the name `owner`. Other code counts as 0. */
static const char *read_chain(translator *from, const char *start, const char *owner,
                              const char *value)
{
    for (arguments given;; owner = "") {
        bool has_dot = takes(from, ".");
        const char *name = has_dot ? take_word(from) : "";
        if (!has_dot && takes(from, "[")) {
            if (!read_expression(from) || !takes(from, "]"))
                return NULL;
            value = NULL;
        } else if (!read_arguments(from, &given)) {
            return NULL;
        } else if (!has_dot && given.count < 0) {
            break;
        } else if (value) {
            value = is(name, "clamp") && given.count == 2
                        ? formatted(from->work, "clamp(%s, %s)", value, given.all)
                        : NULL;
        } else {
            value = member_of(from, owner, name, given);
        }
    }
    if (value)
        return value;
    const char *source = arena_copy(&from->work->arena, start, (size_t)(from->at - start));
    report_approximate(from->skill, "%s in its formula is not imported, and counts as 0",
                       clean_text(from->work, source, 60));
    return "0";
}

static const char *read_operand(translator *from)
{
    const char *signs = "";
    while ((takes(from, "-") || takes(from, "+") || takes(from, "!")) && strlen(signs) < MAX_DEPTH)
        signs = formatted(from->work, "%s%c", signs, from->at[-1]);
    const char *start = from->at, *value = NULL;
    if (strstr(signs, "--") || strstr(signs, "++"))
        return NULL;
    if (takes(from, "(")) {
        const char *inside = read_expression(from);
        if (inside && takes(from, ")"))
            value = read_chain(from, start, "", formatted(from->work, "(%s)", inside));
    } else if (isdigit((unsigned char)*start) || *start == '.') {
        from->at += strspn(start, "0123456789.eE");
        value = arena_copy(&from->work->arena, start, (size_t)(from->at - start));
    } else {
        const char *name = take_word(from);
        value = *name ? read_chain(from, start, name, local_value(from, name)) : NULL;
    }
    return value ? formatted(from->work, "%s%s", signs, value) : NULL;
}

static const char *take_operator(translator *from)
{
    static const char *const operators[] = {"===", "!==", "==", "!=", "<=", ">=", "&&", "||", "**",
                                            "<",   ">",   "+",  "-",  "*",  "/",  "%",  "?",  ":"};
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (takes(from, operators[i]))
            return i < 2 ? operators[i + 2] : operators[i];
    return NULL;
}

static const char *read_expression(translator *from)
{
    buffer text = {0};
    const char *operand = NULL, *sign = "";
    from->depth++;
    while (sign && from->depth <= MAX_DEPTH && (operand = read_operand(from))) {
        sign = take_operator(from);
        buffer_add_format(&text, "%s%s%s%s", operand, sign ? " " : "", sign ? sign : "",
                          sign ? " " : "");
        if (text.length > FORMULA_MAX_BYTES)
            break;
    }
    from->depth--;
    const char *kept = operand && !sign ? arena_text(&from->work->arena, buffer_text(&text)) : NULL;
    buffer_free(&text);
    return kept;
}

static const char *read_statements(translator *from, const char *end);
static const char *read_statement(translator *from);

static const char *read_if(translator *from)
{
    const char *condition = takes(from, "(") ? read_expression(from) : NULL;
    if (!condition || !takes(from, ")") || ++from->branches > MAX_DEPTH)
        return NULL;
    const char *then = read_statement(from);
    const char *otherwise = then && takes_keyword(from, "else") ? read_statement(from) : "0";
    from->branches--;
    return then && otherwise
               ? formatted(from->work, "(%s) ? (%s) : (%s)", condition, then, otherwise)
               : NULL;
}

/* A variable stands for its text, which is wrong under a condition or if it rolls. */
static const char *read_assignment(translator *from, const char *name)
{
    const char *value = read_expression(from);
    if (!value || from->branches || strstr(value, "roll(") || from->local_count == MAX_LOCALS)
        return NULL;
    from->local_names[from->local_count] = name;
    from->local_values[from->local_count++] = formatted(from->work, "(%s)", value);
    return value;
}

/* Its value, as the engine takes that of the last. */
static const char *read_statement(translator *from)
{
    if (takes_keyword(from, "if"))
        return read_if(from);
    if (takes(from, "{"))
        return ++from->depth > MAX_DEPTH ? NULL : read_statements(from, "}");
    bool declares =
        takes_keyword(from, "var") || takes_keyword(from, "let") || takes_keyword(from, "const");
    const char *start = from->at, *name = take_word(from);
    bool assigns = *name && !sees(from, "==") && takes(from, "=");
    from->at = assigns ? from->at : start;
    const char *value = assigns ? read_assignment(from, name) : read_expression(from);
    bool is_ended = takes(from, ";") || sees(from, "}") || !*from->at;
    return !is_ended ? NULL : value && declares ? "0" : value;
}

static const char *read_statements(translator *from, const char *end)
{
    const char *value = "0";
    while (value && !(*end ? takes(from, end) : sees(from, "") && !*from->at))
        if (!takes(from, ";"))
            value = read_statement(from);
    from->depth -= *end != '\0';
    return value;
}

static bool accept_name(void *context, const formula_name *name, uint32_t *variable,
                        buffer *problem)
{
    (void)context;
    (void)problem;
    *variable = 0;
    return name->owner.data;
}

static bool compiles(const char *text)
{
    buffer compiled = {0}, problem = {0};
    /* Its caller may still multiply it. */
    bool is_sound =
        strlen(text) < FORMULA_MAX_BYTES - 100 &&
        formula_compile(text, &(formula_vocabulary){accept_name, NULL, true}, &compiled, &problem);
    buffer_free(&compiled);
    buffer_free(&problem);
    return is_sound;
}

const char *translate_formula(conversion *work, row *skill, const char *source)
{
    translator from = {.work = work, .skill = skill, .at = source};
    size_t reported = skill->why.length;
    const char *text = strlen(source) <= MAX_SOURCE_BYTES ? read_statements(&from, "") : NULL;
    if (text && compiles(text))
        return text;
    skill->why.length = reported;
    report_approximate(skill, "its formula runs other code, so it is left out: %s",
                       clean_text(work, source, 120));
    return NULL;
}
