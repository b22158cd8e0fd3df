/* What a server makes of its pack's files: the page, the locales, and reloading on a save. */
#include <stdio.h>

#include "tests/server/duel.h"

#define HERO "[{'name':'Hero','playable':true,'maxHp':9}]"

static void save(const char *path, const char *text)
{
    buffer json = {0};
    add_with_quotes(&json, text);
    write_file(scratch_path("editor.tmp"), buffer_span(&json));
    assert_int_equal(rename(scratch_path("editor.tmp"), scratch_path("%s", path)), 0);
    buffer_free(&json);
}

static void the_page_has_the_packs_looks_as_text(void **state)
{
    (void)state;
    write_file(scratch_path("looks/art/my icon.png"), (span){"\x89PNG\r\n\x1a\n", 8});
    save("looks/locales/pt.json", "{'Hero':'Herói'}");
    const char *pack = scratch_pack("looks",
                                    "{'title':'Fish & </title><b>','tagline':'\\'Tasty\\'',"
                                    "'icon':'art/my icon.png','language':'pt',"
                                    "'theme':{'background':'#012'}}",
                                    HERO);
    test_server server = SERVE("--data", pack, "--db", "none");
    buffer body = {0};
    assert_int_equal(server_get(&server, "/r/ABCDEF", &body), 200);
    static const char *const parts[] = {
        "<html lang=\"pt\">",           "<title>Fish &#38; &#60;/title&#62;&#60;b&#62;</title>",
        "content=\"&#34;Tasty&#34;\">", "content=\"#001122\">",
        "href=\"/art/my%20icon.png\"",  "id=\"looks\">{"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        assert_contains(body.data, parts[i]);
    assert_null(strstr(body.data, "<b>"));
    assert_int_equal(server_get(&server, "/art/my%20icon.png", &body), 200);
    assert_int_equal(server_get(&server, "/locales/pt-BR.json", &body), 200);
    assert_contains(body.data, "\"Hero\":\"Herói\"");
    assert_int_equal(server_get(&server, "/locales/eo.json", &body), 404);
    buffer_free(&body);
    server_stop(&server);
}

static const cJSON *await_report(player *me)
{
    while (strcmp(player_receive(me), "watch.pack") != 0)
        continue;
    return json_get(me->message, "problems");
}

static void a_saved_file_is_reloaded_and_its_mistakes_reach_the_host(void **state)
{
    (void)state;
    const char *pack = scratch_pack("watched", "{'title':'First'}", HERO);
    test_server server = SERVE("--data", pack, "--watch", "--db", scratch_path("watched/rooms.db"));
    player me = player_connect(&server);
    player_send(&me, "'type':'room.create','name':'Ada'");
    await_report(&me);
    assert_true(json_get_bool(me.message, "loaded"));

    save("watched/spells/new/bolt.json", "[\n{'name':'Bolt',\n'target':]");
    const cJSON *problem = cJSON_GetArrayItem(await_report(&me), 0);
    assert_false(json_get_bool(me.message, "loaded"));
    assert_contains(json_get_text(problem, "file"), "spells/new/bolt.json");
    assert_int_equal(json_get_int(problem, "line", 0), 3);

    save("watched/pack.json", "{'title':'Second'}");
    assert_int_equal(remove(scratch_path("watched/spells/new/bolt.json")), 0);
    do
        await_report(&me);
    while (!json_get_bool(me.message, "loaded"));
    buffer body = {0};
    server_get(&server, "/", &body);
    assert_contains(body.data, "<title>Second</title>");

    save("watched/locales/eo.json", "{'Hero':'Heroo'}"); /* which leaves the pack's hash alone */
    await_report(&me);
    assert_int_equal(server_get(&server, "/locales/eo.json", &body), 200);
    buffer_free(&body);
    player_close(&me);
    server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_has_the_packs_looks_as_text),
        cmocka_unit_test(a_saved_file_is_reloaded_and_its_mistakes_reach_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
