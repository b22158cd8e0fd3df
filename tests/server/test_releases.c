/* What users stored with each release (tests/fixtures/release-*) opens whole. */
#include <glob.h>
#include <unistd.h>

#include "tests/server/duel.h"
#include "tests/store/postgres/postgres.h"

static cJSON *parse(span text)
{
    json_problem problem;
    cJSON *value = json_parse(text, 16, &problem);
    assert_non_null(value);
    return value;
}

static cJSON *read_json(const char *folder, const char *name)
{
    buffer path = {0};
    buffer_add_format(&path, "%s/%s", folder, name);
    buffer text = read_whole_file(buffer_text(&path));
    cJSON *value = parse(buffer_span(&text));
    buffer_free(&path);
    buffer_free(&text);
    return value;
}

/* A later release may add members, but never drop or change one. Blurbs are for people. */
static void assert_still_holds(const cJSON *now, const cJSON *then)
{
    if (then->string && strcmp(then->string, "blurb") == 0)
        return;
    if (!cJSON_IsObject(then) && !cJSON_IsArray(then)) {
        if (!cJSON_Compare(now, then, true))
            fail_msg("\"%s\" was %s", then->string, cJSON_PrintUnformatted(then));
        return;
    }
    if (cJSON_IsArray(then))
        assert_int_equal(cJSON_GetArraySize(now), cJSON_GetArraySize(then));
    int index = 0;
    for (const cJSON *member = then->child; member; member = member->next)
        assert_still_holds(cJSON_IsArray(then) ? cJSON_GetArrayItem(now, index++)
                                               : json_get(now, member->string),
                           member);
}

static void check_stored_replay(const test_server *server, const cJSON *replay)
{
    buffer path = {0}, body = {0};
    buffer_add_format(&path, "/replays/%s.json", json_get_text(replay, "id"));
    assert_int_equal(server_get(server, buffer_text(&path), &body), 200);
    cJSON *served = parse(buffer_span(&body));
    assert_still_holds(served, replay);
    cJSON_Delete(served);
    buffer_free(&path);
    buffer_free(&body);
}

#define YEAR_MS "31536000000"
#define API_TOKEN "the-token-of-the-fixtures"

/* `answers` has what each path gave; NULL before there was an API. */
static void check_api(const test_server *server, const cJSON *answers)
{
    buffer body = {0};
    for (const cJSON *then = answers ? answers->child : NULL; then; then = then->next) {
        assert_int_equal(run_command(&body,
                                     "curl -sSf --noproxy '*' -H 'Authorization: Bearer " API_TOKEN
                                     "' http://127.0.0.1:%d%s",
                                     server->child.address.port, then->string),
                         0);
        cJSON *now = parse(buffer_span(&body));
        assert_still_holds(now, then);
        cJSON_Delete(now);
    }
    buffer_free(&body);
}

static void check_store(const char *folder, const char *store, const cJSON *replay)
{
    test_server server = SERVE("--db", store, "--test-mode", "--api-token", API_TOKEN);
    cJSON *expected = read_json(folder, "expected.json");
    player me = player_connect(&server);
    player_ask(&me, "'type':'room.resume','room':'%s','token':'%s'",
               json_get_text(expected, "room"), json_get_text(expected, "token"));
    assert_still_holds(state_at(&me, ""), json_get(expected, "state"));
    check_stored_replay(&server, replay);
    check_api(&server, json_get(expected, "api"));
    while (!*state_text(&me, "battle.outcome"))
        player_choose(&me);
    cJSON_Delete(expected);
    player_close(&me);
    server_stop(&server);
}

static void check_sqlite(const char *folder, const cJSON *replay)
{
    buffer output = {0};
    const char *copy = scratch_path("%s/rooms.db", strrchr(folder, '/') + 1);
    assert_int_equal(run_command(&output, "cp '%s/rooms.db' '%s'", folder, copy), 0);
    /* As if the server had been off for a year. */
    assert_int_equal(run_command(&output,
                                 "sqlite3 '%s' 'UPDATE rooms SET used_ms = used_ms - " YEAR_MS ";"
                                 "UPDATE replays SET ended_ms = ended_ms - " YEAR_MS "'",
                                 copy),
                     0);
    buffer_free(&output);
    check_store(folder, copy, replay);
}

static void check_postgres(const char *folder, const char *dump_path, const cJSON *replay)
{
    test_postgres database;
    test_postgres_create(&database);
    buffer dump = read_whole_file(dump_path);
    test_postgres_query(&database, buffer_text(&dump));
    buffer_free(&dump);
    test_postgres_query(&database, "UPDATE oncemore_nodes SET expires = now()");
    check_store(folder, database.url, replay);
    test_postgres_destroy(&database);
}

/* All but the oldest folder were played with their release's built-in pack, which needs no flag. */
static void check_replay_file(const char *folder)
{
    buffer output = {0};
    assert_int_equal(run_command(&output, "'%s' replay '%s/replay.json'", ONCEMORE_PROGRAM, folder),
                     0);
    assert_contains(output.data, "Outcome: victory");
    bool is_modded = strcmp(strrchr(folder, '/'), "/release-1") == 0;
    if (run_command(&output, "cd '%s' && '%s' replay --verify %s replay.json", folder,
                    ONCEMORE_PROGRAM, is_modded ? "--data ../pack" : ""))
        fail_msg("%s: %s", folder, output.data);
    buffer_free(&output);
}

static void every_releases_database_replay_and_pack_opens(void **state)
{
    (void)state;
    glob_t folders;
    assert_int_equal(glob(ONCEMORE_SOURCE_DIR "/tests/fixtures/release-*", 0, NULL, &folders), 0);
    buffer dump_path = {0};
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        const char *folder = folders.gl_pathv[i];
        cJSON *replay = read_json(folder, "replay.json");
        dump_path.length = 0;
        buffer_add_format(&dump_path, "%s/rooms.sql", folder);
        if (access(buffer_text(&dump_path), F_OK) == 0)
            check_postgres(folder, dump_path.data, replay);
        else
            check_sqlite(folder, replay);
        check_replay_file(folder);
        cJSON_Delete(replay);
    }
    buffer_free(&dump_path);
    globfree(&folders);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_releases_database_replay_and_pack_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
