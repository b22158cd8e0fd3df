/* A backend's match, as its room sees it. */
#include <stdlib.h>

#include "common/text/alloc.h"
#include "server/rooms/operate.h"
#include "tests/rooms/fixture.h"
#include "tests/support/scratch.h"

static const uint8_t key[MATCH_KEY_BYTES] = {1};
static char problem[MATCH_PROBLEM_SIZE];

static bool read_body(const char *members, match_body *body)
{
    buffer text = {0};
    add_with_quotes(&text, members);
    cJSON *json = json_parse(buffer_span(&text), MATCH_MAX_DEPTH, &(json_problem){0});
    bool is_read = match_read(json, rooms_pack(world->rooms), body, problem);
    cJSON_Delete(json);
    buffer_free(&text);
    return is_read;
}

static void check_order(order *order)
{
    assert_int_equal(order->error, ERROR_NONE);
}

static match_record stored_record(void)
{
    match_record record;
    assert_true(match_record_read(buffer_span(&world->disk.records.records[0].bytes), &record));
    return record;
}

static void create_match(const char *body)
{
    order *order = alloc_zeroed(1, sizeof *order);
    *order = (struct order){
        .kind = ORDER_CREATE_MATCH, .key = key, .terms.id = "m", .done = check_order};
    assert_true(read_body(body, &order->body));
    order_send(world->rooms, "", order);
    world_finish_jobs(world);
    buffer_free(&order->found);
    free(order);
}

static void enter(guest *guest, int seat)
{
    match_record record = stored_record();
    char token[MATCH_TOKEN_SIZE];
    match_token(&record.terms, seat, key, token);
    ASK(guest, "'type':'room.resume','room':'%s','token':'%s'", record.room, token);
}

static void a_wrong_body_is_told_which_field(void **state)
{
    (void)state;
#define GNAT "'enemies':['Gnat'],"
#define ADA "{'player':'a','hero':'Hero'}"
    static const char *const cases[][2] = {
        {"{" GNAT "'seats':[" ADA "],'bag':{'Gem':1}}", "\"bag\""},
        {"{" GNAT "'seats':[" ADA "],'returnurl':'javascript:alert(1)'}", "\"returnurl\""},
        {"{" GNAT "'seats':[" ADA "],'returnurl':'https:///x'}", "\"returnurl\""},
        {"{" GNAT "'seats':[" ADA "],'language':'<b>'}", "\"language\""},
        {"{'encounter':'Ball','seats':[" ADA "]}", "\"encounter\""},
        {"{" GNAT "'seats':[{'player':'a','hero':'Hero','commander':0}]}", "seats[0].commander"},
        {"{" GNAT "'seats':[" ADA ",{'bot':true,'hero':'Hero','commander':1}]}", "[1].commander"},
        {"{" GNAT "'seats':[" ADA ",{'bot':true,'hero':'Hero','commander':2}]}", "[1].commander"},
    };
    match_body body;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(read_body(cases[i][0], &body));
        assert_contains(problem, cases[i][1]);
    }
    assert_true(read_body("{" GNAT "'seats':[" ADA "],'bag':{}}", &body));
}

static void a_match_shows_its_wounds_and_way_back_and_keeps_its_commanders(void **state)
{
    (void)state;
    create_match("{'enemies':['Gnat'],'returnurl':'https://game.example/map?at=3','seats':["
                 "{'bot':true,'hero':'Hero','commander':2},"
                 "{'player':'a','hero':'Hero','hp':12,'maxhp':77},{'player':'b','hero':'Hero'}]}");
    reboot();
    enter(&ada, 1);
    assert_string_equal(state_text(&ada.seen, "room.returnurl"), "https://game.example/map?at=3");
    assert_int_equal(state_int(&ada.seen, "room.seats.1.vitals.hp"), 12);
    assert_int_equal(state_int(&ada.seen, "room.seats.1.vitals.maxhp"), 77);
    enter(&bo, 2);
    assert_int_equal(state_int(&bo.seen, "battle.open"), 0);
    ASK(&bo, "'type':'battle.act','action':'attack'");
    match_record record = stored_record();
    ASK(&cy, "'type':'room.peek','room':'%s'", record.room);
    assert_true(json_get_bool(json_get(cy.seen.message, "listing"), "finished"));

    cJSON *result = json_parse(record.result, MATCH_MAX_DEPTH, &(json_problem){0});
    assert_int_equal(json_get_int(json_get(result, "seats")->child, "commander", -1), 2);
    match_party next;
    assert_true(match_read_party(result, rooms_pack(world->rooms), &next, problem));
    cJSON_Delete(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_wrong_body_is_told_which_field),
        TEST(a_match_shows_its_wounds_and_way_back_and_keeps_its_commanders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
