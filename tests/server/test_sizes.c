/* No message passes 60,000 bytes, which the player checks on each that it receives. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/server/duel.h"

enum { SPELLS = 32, FOES = 8, MAX_UNSENT_BYTES = 131072 };

/* Names and descriptions as long as a pack allows, of a character that doubles when escaped. */
static void add_quotes(buffer *out, int count)
{
    while (count--)
        buffer_add_text(out, "\\\"");
}

static void add_name(buffer *out, char kind, int number)
{
    buffer_add_format(out, "\"%c%02d", kind, number);
    add_quotes(out, 90);
    buffer_add_char(out, '"');
}

static void add_names(buffer *out, const char *key, char kind, int count)
{
    buffer_add_format(out, ",\"%s\":[", key);
    for (int i = 0; i < count; i++) {
        add_name(out, kind, i);
        buffer_add_char(out, ',');
    }
    buffer_add_char(out, ']');
}

static void add_entries(buffer *out, char kind, int count, const char *fields)
{
    for (int i = 0; i < count; i++) {
        buffer_add_text(out, "{\"name\":");
        add_name(out, kind, i);
        buffer_add_text(out, ",\"description\":\"");
        add_quotes(out, 1900);
        buffer_add_text(out, "\",");
        add_with_quotes(out, fields);
        buffer_add_text(out, "},");
    }
}

static void write_list(const char *path, buffer *entries)
{
    buffer file = {0};
    buffer_add_format(&file, "[%s]", buffer_text(entries));
    write_file(scratch_path("huge/%s", path), buffer_span(&file));
    buffer_free(&file);
    entries->length = 0;
}

static const char *write_the_wordiest_pack(void)
{
    buffer entries = {0}, fields = {0};
    add_entries(
        &entries, 'P', SPELLS,
        "'passive':true,'effects':[{'do':'alterHit','hit':1},{'do':'regen','hpPercent':1}]");
    add_entries(&entries, 'S', SPELLS,
                "'target':'ALL','effects':[{'do':'damage','element':'FIRE','dice':'1','times':20,"
                "'buildUpMod':5,'accuracy':500},{'do':'alterAttack','multiplier':1}]");
    write_list("spells/all.json", &entries);
    add_entries(&entries, 'I', 64, "'itemType':'CONSUMABLE','healingDice':'1'");
    write_list("items/all.json", &entries);

    buffer_add_text(&fields, "'playable':true,'maxHp':9000");
    add_names(&fields, "spells", 'S', SPELLS);
    add_names(&fields, "inventory", 'I', 32);
    add_entries(&entries, 'H', 40, buffer_text(&fields));
    buffer_add_text(&entries, "{\"name\":\"Foe\",\"maxHp\":9000");
    add_names(&entries, "spells", 'P', SPELLS);
    buffer_add_char(&entries, '}');
    write_list("creatures/all.json", &entries);
    buffer_free(&entries);
    buffer_free(&fields);
    return scratch_path("huge");
}

static void a_pack_at_its_limits_is_playable_and_loses_no_action(void **state)
{
    (void)state;
    test_server server = SERVE("--data", write_the_wordiest_pack(), "--db", "none", "--test-mode");
    player me = player_connect(&server);
    player_ask(&me, "'type':'hello'");
    assert_int_equal(cJSON_GetArraySize(json_get(me.message, "heroes")), 40);
    player_ask(&me, "'type':'room.create','name':'Ada','seed':'a'");
    player_ask(&me,
               "'type':'battle.start','enemies':['Foe','Foe','Foe','Foe','Foe','Foe','Foe','Foe']");
    player_settle(&me);
    assert_int_equal(cJSON_GetArraySize(state_at(&me, "battle.options")), 1 + SPELLS + 32 + 1);

    int64_t states = me.states, actions = me.actions;
    player_ask(&me, "'type':'battle.act','spellindex':0");
    player_settle(&me);
    assert_true(me.states > states + 1);
    /* For each of the nine: the damage, twenty overloads and the status. */
    assert_true(me.actions - actions >= (1 + FOES) * 22);
    player_close(&me);
    server_stop(&server);
}

static int64_t metric_of(const test_server *server, const char *name)
{
    char start[64];
    snprintf(start, sizeof start, "\noncemore_%s ", name);
    buffer body = {0};
    assert_int_equal(server_get(server, "/metrics", &body), 200);
    assert_contains(body.data, start);
    int64_t value = strtoll(strstr(body.data, start) + strlen(start), NULL, 10);
    buffer_free(&body);
    return value;
}

static void a_slow_reader_sees_all_of_a_long_automatic_battle(void **state)
{
    (void)state;
    test_server server = SERVE("--data", duel_pack("long", "1", 9000), "--db", "none",
                               "--test-mode", "--max-unsent-bytes", "131072");
    player me = duel_start(&server), other = player_connect(&server);
    int64_t deadline_ms = link_now_ms() + PATIENCE_MS;
    player_ask(&me, "'type':'hero.auto','on':true");
    while (!metric_of(&server, "unsent_bytes")) /* until the kernel takes no more */
        assert_true(link_now_ms() < deadline_ms);
    player_ask(&other, "'type':'room.create','name':'Bo'");
    int64_t sent_unread = metric_of(&server, "sent_bytes_total");
    player_settle(&me);
    assert_string_equal(state_text(&me, "battle.outcome"), "victory");
    assert_true(me.actions >= 2 * 9000);
    /* Far more was held back than may wait for one client, so the bots waited. */
    assert_true(metric_of(&server, "sent_bytes_total") - sent_unread > 8 * MAX_UNSENT_BYTES);
    player_close(&me);
    player_close(&other);
    server_stop(&server);
}

/* A room with a subscriber reuses the text of unchanged participants, and `state.get` does not. */
static void a_broadcast_that_reuses_text_is_the_state_written_afresh(void **state)
{
    (void)state;
    test_server server = SERVE("--db", "none", "--test-mode");
    player me = player_connect(&server), watcher = player_connect(&server);
    player_ask(&me, "'type':'room.create','name':'Ada','seed':'a','clock':'manual'");
    player_ask(&me, "'type':'room.addbot'");
    player_ask(&watcher, "'type':'hello','patches':true");
    player_ask(&watcher, "'type':'room.join','room':'%s','name':'Bo','spectate':true", me.room);
    for (int powerlevel = 1; powerlevel <= 4; powerlevel++) {
        player_ask(&me, "'type':'battle.start','powerlevel':%d", powerlevel);
        for (player_settle(&me); !*state_text(&me, "battle.outcome"); player_choose(&me)) {
            cJSON *broadcast = cJSON_Duplicate(state_at(&me, "battle.participants"), true);
            player_ask(&me, "'type':'state.get'");
            assert_true(cJSON_Compare(broadcast, state_at(&me, "battle.participants"), true));
            cJSON_Delete(broadcast);
        }
    }
    player_close(&me);
    player_close(&watcher);
    server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_at_its_limits_is_playable_and_loses_no_action),
        cmocka_unit_test(a_broadcast_that_reuses_text_is_the_state_written_afresh),
        cmocka_unit_test(a_slow_reader_sees_all_of_a_long_automatic_battle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
