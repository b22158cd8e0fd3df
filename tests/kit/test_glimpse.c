#include "tests/kit/support.h"

#include "client/load/glimpse.h"

static bool take(glimpse *seen, const char *message)
{
    buffer text = {0};
    add_with_quotes(&text, message);
    bool fits = true;
    if (strstr(buffer_text(&text), "\"patch\""))
        fits = glimpse_take_patch(seen, text.data);
    else
        glimpse_take_state(seen, text.data, true);
    buffer_free(&text);
    return fits;
}

static void expect_seen(const glimpse *seen, glimpsed which, const char *json)
{
    buffer text = {0};
    add_with_quotes(&text, json);
    assert_string_equal(glimpse_get(seen, which), buffer_text(&text));
    buffer_free(&text);
}

static void a_bot_follows_patches_above_at_and_inside_what_it_watches(void **state)
{
    (void)state;
    glimpse seen = {0};
    take(&seen, "{'seq':1,'state':{'room':{'phase':'lobby'}}}");
    assert_null(glimpse_get(&seen, SEEN_TURN));
    assert_true(take(&seen, "{'seq':2,'base':1,'patch':[{'op':'add','path':'/battle','value':"
                            "{'turn':1,'options':[{'item':'a','targets':[]},{},7]}},"
                            "{'op':'replace','path':'/battle/turns','value':[]},"
                            "{'op':'replace','path':'/room/phase','value':'battle'}]}"));
    expect_seen(&seen, SEEN_TURN, "1");
    expect_seen(&seen, SEEN_PHASE, "'battle'");
    assert_true(take(&seen, "{'seq':5,'base':2,'patch':[{'op':'remove','path':'/battle/options/2'},"
                            "{'op':'add','path':'/battle/options/0/targets/0','value':4},"
                            "{'op':'add','path':'/battle/options/0/targets/-','value':6},"
                            "{'op':'add','path':'/battle/options/0/targets/1','value':5},"
                            "{'op':'remove','path':'/battle/options/0/targets/0'},"
                            "{'op':'remove','path':'/battle/options/0/item'},"
                            "{'op':'add','path':'/battle/options/1/item','value':'b'}]}"));
    expect_seen(&seen, SEEN_OPTIONS, "[{'item':null,'targets':[5,6]},{'item':'b'}]");
    assert_false(take(&seen, "{'seq':6,'base':4,'patch':[]}"));
    assert_false(take(&seen, "{'base':6,'patch':[{'op':'remove','path':'/battle/options/9'}]}"));
    glimpse_free(&seen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_follows_patches_above_at_and_inside_what_it_watches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
