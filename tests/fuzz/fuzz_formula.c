/* A formula's text. One that compiles is evaluated too. */
#include <assert.h>

#include "common/formula/formula.h"
#include "common/text/utf8.h"

static bool find(void *context, const formula_name *name, uint32_t *variable, buffer *problem)
{
    (void)context;
    buffer_add(problem, name->member.data, name->member.length);
    *variable = (uint32_t)(name->member.length + name->argument.length);
    return name->owner.data;
}

static double read_variable(formula_world *world, uint32_t variable, span spelling)
{
    (void)world;
    assert(spelling.length && spelling.data[spelling.length - 1]);
    return variable;
}

static double roll_lowest(formula_world *world, int64_t low, int64_t high, span spelling)
{
    (void)world;
    assert(low <= high && spelling.length);
    return (double)low;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    buffer text = {0}, compiled = {0}, problem = {0};
    /* The loader hands over only valid text. */
    utf8_add_printable(&text, (const char *)data, size);
    if (formula_compile(buffer_text(&text), &(formula_vocabulary){find, NULL, true}, &compiled,
                        &problem)) {
        double value = formula_evaluate((const formula *)compiled.data,
                                        &(formula_world){read_variable, roll_lowest});
        assert(value >= -FORMULA_MAX_VALUE && value <= FORMULA_MAX_VALUE);
    } else {
        assert(problem.length);
    }
    buffer_free(&text);
    buffer_free(&compiled);
    buffer_free(&problem);
    return 0;
}
