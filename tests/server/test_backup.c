/* `oncemore backup` and `oncemore restore`, as an operator uses them. */
#include <sys/stat.h>
#include <unistd.h>

#include "tests/server/duel.h"

enum { SERVICE_USER = 61234 };

static buffer output;

static int oncemore(const char *command, const char *store, const char *file)
{
    return run_command(&output, "ONCEMORE_DB='%s' '%s' %s '%s'", store, ONCEMORE_PROGRAM, command,
                       file);
}

static test_server serve(const char *store)
{
    return SERVE("--db", store, "--test-mode", "--data", duel_pack("duel", "1", 1000));
}

static void strike(player *me)
{
    player_ask(me, "'type':'battle.act','action':'attack'");
}

static void a_running_server_is_backed_up_twice_and_restored_after_a_crash(void **state)
{
    (void)state;
    const char *store = scratch_path("live/rooms.db"), *copy = scratch_path("live/copy.db");
    test_server server = serve(store);
    player me = duel_start(&server);
    for (int round = 0; round < 2; round++) {
        strike(&me);
        assert_int_equal(oncemore("backup", store, copy), 0);
    }
    strike(&me);
    assert_int_equal(oncemore("restore", store, copy), 1);
    assert_contains(output.data, "in use");
    server_kill(&server);

    bool is_root = geteuid() == 0;
    if (is_root)
        assert_int_equal(chown(store, SERVICE_USER, SERVICE_USER), 0);
    assert_int_equal(oncemore("restore", store, copy), 0);
    struct stat status;
    assert_int_equal(stat(store, &status), 0);
    assert_int_equal(status.st_uid, is_root ? SERVICE_USER : geteuid());
    assert_int_equal(status.st_mode & 0777, 0600);

    assert_int_equal(oncemore("restore", store, copy), 0);
    assert_contains(output.data, "rooms.db.before-restore-2");
    const char *stores[] = {store, scratch_path("live/rooms.db.before-restore")};
    for (int i = 0; i < 2; i++) {
        server = serve(stores[i]);
        duel_resume(&me, &server);
        assert_int_equal(dummy_hp(&me), 998 - i);
        server_stop(&server);
    }
    player_close(&me);
}

static void a_backup_replaces_only_an_earlier_one_of_the_same_store(void **state)
{
    (void)state;
    const char *store = scratch_path("two/rooms.db"), *empty = scratch_path("two/empty.db");
    const char *copy = scratch_path("two/copy.db");
    test_server server = serve(empty);
    server_stop(&server);
    server = serve(store);
    player me = duel_start(&server);
    server_stop(&server);
    for (int round = 0; round < 2; round++)
        assert_int_equal(oncemore("backup", store, copy), 0);
    assert_int_equal(oncemore("backup", copy, store), 1);
    assert_contains(output.data, "a server's store, not a backup");
    assert_int_equal(oncemore("backup", empty, copy), 0);
    run_command(&output, "cd '%s' && LC_ALL=C ls", scratch_path("two/."));
    assert_string_equal(output.data, "copy.db\ncopy.db.before-backup\nempty.db\nrooms.db\n");
    server = serve(scratch_path("two/copy.db.before-backup"));
    duel_resume(&me, &server);
    server_stop(&server);
    player_close(&me);
}

static void a_refusal_names_its_cause_and_changes_nothing(void **state)
{
    (void)state;
    const char *store = scratch_path("stopped/rooms.db"), *notes = scratch_path("stopped/notes");
    const char *torn = scratch_path("stopped/torn.db"), *missing = scratch_path("stopped/missing");
    test_server server = serve(store);
    server_stop(&server);
    write_file(notes, (span){"shopping", 8});
    buffer before = read_whole_file(store);
    write_file(torn, (span){before.data, before.length / 2});
    const struct {
        const char *command, *store, *file, *cause;
        int status;
    } cases[] = {
        {"backup", store, notes, "is not a backup", 1},
        {"backup", store, store, "the same file", 1},
        {"backup", missing, torn, "No such file", 1},
        {"backup", "postgresql://me:secret@/rooms", missing, "pg_dump", 2},
        {"restore", store, notes, "not an Oncemore store", 1},
        {"restore", store, torn, "malformed", 1},
        {"restore", "none", torn, "needs a SQLite file", 2},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(oncemore(cases[i].command, cases[i].store, cases[i].file),
                         cases[i].status);
        assert_contains(output.data, cases[i].cause);
    }
    buffer after = read_whole_file(store);
    assert_int_equal(after.length, before.length);
    assert_memory_equal(after.data, before.data, before.length);
    run_command(&output, "cd '%s' && cat notes && LC_ALL=C ls", scratch_path("stopped/."));
    assert_string_equal(output.data, "shoppingnotes\nrooms.db\ntorn.db\n");
    buffer_free(&before);
    buffer_free(&after);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_running_server_is_backed_up_twice_and_restored_after_a_crash),
        cmocka_unit_test(a_backup_replaces_only_an_earlier_one_of_the_same_store),
        cmocka_unit_test(a_refusal_names_its_cause_and_changes_nothing),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    buffer_free(&output);
    return failures;
}
