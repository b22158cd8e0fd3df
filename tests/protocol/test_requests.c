#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "protocol/reply.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

static incoming parse(const char *text)
{
    buffer json = {0};
    add_with_quotes(&json, text);
    incoming request;
    incoming_read(buffer_span(&json), 16, &request);
    buffer_free(&json);
    return request;
}

static void a_bad_request_names_its_field(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"[]", "\"type\""},
        {"{'Type':'ping'}", "\"type\""},
        {"{'type':'ping','id':[1]}", "\"id\""},
        {"{'type':'ping','id':'\\n'}", "\"id\""},
        {"{'type':'room.create','name':''}", "\"name\""},
        {"{'type':'room.create','name':'  '}", "\"name\""},
        {"{'type':'room.create','name':'1234567890123456789012345'}", "\"name\""},
        {"{'type':'room.create','name':'a\\u009b'}", "\"name\""},
        {"{'type':'room.create','name':'a','public':1}", "\"public\""},
        {"{'type':'room.create','name':'a','turnseconds':-1}", "\"turnseconds\""},
        {"{'type':'room.create','name':'a','clock':'fast'}", "\"clock\""},
        {"{'type':'room.resume','room':'ABCDEF'}", "\"token\""},
        {"{'type':'room.kick','seat':4}", "\"seat\""},
        {"{'type':'room.kick','seat':1,'spectator':1}", "\"seat\""},
        {"{'type':'room.create','name':'\\u200b\\u3164\\u2800'}", "\"name\""},
        {"{'type':'room.create','name':'\\u0301'}", "\"name\""},
        {"{'type':'room.create','name':'a','key':'123456789012345'}", "\"key\""},
        {"{'type':'hello','news':1}", "\"news\""},
        {"{'type':'room.plan'}", "\"powerlevel\""},
        {"{'type':'room.lock'}", "\"on\""},
        {"{'type':'hero.unequip','slot':'ring'}", "\"slot\""},
        {"{'type':'battle.start'}", "\"powerlevel\""},
        {"{'type':'battle.start','enemies':[]}", "\"enemies\""},
        {"{'type':'battle.start','enemies':['a','a','a','a','a','a','a','a','a']}", "\"enemies\""},
        {"{'type':'battle.act'}", "\"spellindex\""},
        {"{'type':'battle.act','action':'ai'}", "\"action\""},
        {"{'type':'battle.act','action':'item'}", "\"item\""},
        {"{'type':'battle.act','action':'pass','turn':'3'}", "\"turn\""},
        {"{'type':'dice.share','targetindex':1,'stacks':21}", "\"stacks\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        incoming request = parse(cases[i][0]);
        assert_string_equal(error_name(request.error), "bad_request");
        assert_contains(request.problem, cases[i][1]);
        incoming_free(&request);
    }
}

static void what_game_engines_send_is_accepted(void **state)
{
    (void)state;
    incoming request = parse("{'type':'battle.act','id':null,'action':null,'spellindex':3.0,"
                             "'spellname':'','targetindex':2e0,'turn':null,'unknown':{}}");
    assert_int_equal(request.error, ERROR_NONE);
    assert_int_equal(request.as.battle_act.action, INPUT_SPELL);
    assert_int_equal(request.as.battle_act.spellindex, 3);
    assert_int_equal(request.as.battle_act.targetindex.index, 2);
    assert_false(request.as.battle_act.has_turn);
    incoming_free(&request);
}

static void a_huge_index_does_not_wrap_round_to_a_real_one(void **state)
{
    (void)state;
    incoming request =
        parse("{'type':'battle.act','spellindex':4294967296,'targetindex':-4294967295}");
    assert_int_equal(request.as.battle_act.spellindex, INT32_MAX);
    assert_int_equal(request.as.battle_act.targetindex.index, INT32_MAX);
    incoming_free(&request);
}

static void an_id_comes_back_as_it_was_sent(void **state)
{
    (void)state;
    static const char *const ids[] = {"7",      "-9007199254740991",   "0.1",
                                      "1e+300", "1766676000123456789", "3.0",
                                      "-0",     "\"a\\\"結\""};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        buffer text = {0}, reply = {0};
        buffer_add_format(&text, "{\"type\":\"ok\",\"id\":%s}", ids[i]);
        incoming request = parse(buffer_text(&text));
        reply_ok(&reply, &request.id);
        json_end_document(&reply);
        assert_string_equal(buffer_text(&reply), text.data);
        incoming_free(&request);
        buffer_free(&text);
        buffer_free(&reply);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_request_names_its_field),
        cmocka_unit_test(what_game_engines_send_is_accepted),
        cmocka_unit_test(a_huge_index_does_not_wrap_round_to_a_real_one),
        cmocka_unit_test(an_id_comes_back_as_it_was_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
