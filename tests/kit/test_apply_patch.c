#include "tests/kit/support.h"

#include "client/link/apply_patch.h"

/* `after` is NULL for operations that do not fit. */
static void expect_patched(const char *operations, const char *after)
{
    cJSON *document = json_from("{'list':[1,2],'a/b~':{'n':1}}"), *patch = json_from(operations);
    assert_int_equal(link_apply_patch(document, patch), after != NULL);
    cJSON *expected = after ? json_from(after) : NULL;
    assert_true(!after || cJSON_Compare(document, expected, true));
    cJSON_Delete(document);
    cJSON_Delete(patch);
    cJSON_Delete(expected);
}

static void operations_apply_in_order_to_lists_and_objects(void **state)
{
    (void)state;
    expect_patched("[{'op':'add','path':'/list/1','value':7},{'op':'add','path':'/list/3',"
                   "'value':8},{'op':'add','path':'/list/-','value':9},{'op':'remove','path':"
                   "'/list/0'},{'op':'replace','path':'/list/1','value':[]}]",
                   "{'list':[7,[],8,9],'a/b~':{'n':1}}");
    expect_patched("[{'op':'replace','path':'/a~1b~0/n','value':2},{'op':'remove','path':'/list'},"
                   "{'op':'add','path':'/m','value':{}},{'op':'add','path':'/m','value':3}]",
                   "{'a/b~':{'n':2},'m':3}");
}

static void an_operation_that_does_not_fit_is_refused(void **state)
{
    (void)state;
    expect_patched("[{'op':'add','path':'/list/3','value':1}]", NULL);
    expect_patched("[{'op':'add','path':'/list/0/x','value':1}]", NULL);
    expect_patched("[{'op':'replace','path':'/list/2','value':1}]", NULL);
    expect_patched("[{'op':'remove','path':'/none/x'}]", NULL);
    expect_patched("[{'op':'move','path':'/list','value':1}]", NULL);
    expect_patched("[{'op':'add','path':'/x'}]", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operations_apply_in_order_to_lists_and_objects),
        cmocka_unit_test(an_operation_that_does_not_fit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
