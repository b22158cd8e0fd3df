#include "tests/kit/support.h"

#include "client/scenario/pattern.h"
#include "client/scenario/values.h"

static const char sample[] = "{'hp':7,'code':'Zoë','on':false,'none':[],'foes':"
                             "[{'name':'Wolf A','hp':1},{'name':'Mr. Fox','hp':2}]}";

static bool compare(const char *pattern_text, cJSON *saved, buffer *diff)
{
    cJSON *pattern = json_from(pattern_text), *value = json_from(sample);
    bool fits = pattern_match(pattern, value, "state", saved, diff);
    cJSON_Delete(pattern);
    cJSON_Delete(value);
    return fits;
}

static void each_kind_of_pattern_accepts_and_refuses(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"{'hp':7.0}", "{'hp':'7'}"},
        {"{'on':false}", "{'on':0}"},
        {"{'mana':null}", "{'on':null}"},
        {"{'none':[]}", "{'none':{}}"},
        {"{'foes':[{},{'hp':2}]}", "{'foes':[{}]}"},
        {"{'foes.1.hp':2}", "{'foes.2.hp':2}"},
        {"{'foes.-1.hp':2}", "{'foes.-3':{}}"},
        {"{'foes':{'Wolf A':{'hp':1}}}", "{'foes':{'Wolf B':{'hp':1}}}"},
        {"{'foes.Mr. Fox.hp':2}", "{'hp':{'more':null}}"},
        {"{'hp':{'$min':7,'$max':7}}", "{'hp':{'$min':7,'$max':6}}"},
        {"{'hp':{'$above':6}}", "{'hp':{'$above':7}}"},
        {"{'hp':{'$below':8}}", "{'hp':{'$below':7}}"},
        {"{'hp':{'$not':8}}", "{'hp':{'$not':7}}"},
        {"{'code':{'$length':3}}", "{'hp':{'$length':0}}"},
        {"{'code':{'$contains':'oë'}}", "{'code':{'$contains':'z'}}"},
        {"{'foes':{'$contains':{'hp':2}}}", "{'foes':{'$contains':{'hp':3}}}"},
        {"{'code':{'$matches':'^Z'}}", "{'code':{'$matches':'^o'}}"},
        {"{'foes.0':{'$exactly':{'hp':1,'name':'Wolf A'}}}", "{'foes.0':{'$exactly':{'hp':1}}}"},
        {"{'hp':{'$save':'x'}}", "{'mana':{'$save':'x'}}"},
    };
    cJSON *saved = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (!compare(pairs[i][0], saved, NULL) || compare(pairs[i][1], saved, NULL))
            fail_msg("%s must fit and %s must not", pairs[i][0], pairs[i][1]);
    assert_int_equal(json_get_int(saved, "x", 0), 7);
    cJSON_Delete(saved);
}

static void a_diff_names_every_place_that_differs(void **state)
{
    (void)state;
    buffer diff = {0};
    assert_false(compare("{'hp':7,'mana':1,'foes':[{'hp':{'$min':5}},{}]}", NULL, &diff));
    assert_string_equal(buffer_text(&diff), "state.mana\n  - expected 1\n  + received nothing\n"
                                            "state.foes.0.hp\n  - expected {\"$min\":5}\n"
                                            "  + received 1\n");
    buffer_free(&diff);
}

static void expect_expansion(const char *source_text, const char *words)
{
    cJSON *saved = json_from("{'Ada.room':'KQ7','n':3}"), *source = json_from(source_text);
    buffer text = {0};
    cJSON *expanded = values_expand(source, saved, &text);
    if (expanded)
        pattern_describe(&text, expanded);
    assert_contains(buffer_text(&text), words);
    cJSON_Delete(expanded);
    cJSON_Delete(source);
    cJSON_Delete(saved);
    buffer_free(&text);
}

static void saved_values_keep_their_type_and_a_mistyped_name_is_an_error(void **state)
{
    (void)state;
    expect_expansion("['$n','$Ada.room','$$n','a$n']", "[3,\"KQ7\",\"$n\",\"a$n\"]");
    expect_expansion("[{'$lower':'$Ada.room'},{'$repeat':['é','$n']}]", "[\"kq7\",\"ééé\"]");
    expect_expansion("{'$not':'$m'}", "$m has no value yet; these do: $Ada.room $n");
    expect_expansion("{'$repeat':['ab',1000000]}", "at most 1 MiB");
    expect_expansion("{'$lower':1}", "takes a string");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_pattern_accepts_and_refuses),
        cmocka_unit_test(a_diff_names_every_place_that_differs),
        cmocka_unit_test(saved_values_keep_their_type_and_a_mistyped_name_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
