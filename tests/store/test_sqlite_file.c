/* Which files are refused, and what becomes of those that are not. */
#include <fcntl.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/text/alloc.h"
#include "tests/store/child.h"
#include "tests/store/place.h"

enum { PAGE_BYTES = 4096, PATH_BYTES = 200 };

static const char *path_of(void **state)
{
    return ((place *)*state)->location;
}

static const char *beside(const char *path, const char *suffix, char name[PATH_BYTES])
{
    snprintf(name, PATH_BYTES, "%s%s", path, suffix);
    return name;
}

/* The file and its log, and whether each is there. */
static buffer read_files(const char *path)
{
    buffer bytes = {0};
    for (int i = 0; i < 2; i++) {
        char name[PATH_BYTES];
        int file = open(beside(path, i ? "-wal" : "", name), O_RDONLY);
        buffer_add_char(&bytes, file < 0 ? 'n' : 'y');
        if (file < 0)
            continue;
        for (ssize_t got; (got = read(file, buffer_reserve(&bytes, PAGE_BYTES), PAGE_BYTES)) > 0;)
            bytes.length += (size_t)got;
        close(file);
    }
    return bytes;
}

static void assert_refused_untouched(const char *path, const char *reason)
{
    buffer before = read_files(path);
    assert_refused(path, reason);
    buffer after = read_files(path);
    assert_int_equal(after.length, before.length);
    assert_memory_equal(after.data, before.data, before.length);
    buffer_free(&before);
    buffer_free(&after);
}

static void scribble(const char *path, off_t offset)
{
    char junk[PAGE_BYTES];
    memset(junk, 0xA5, sizeof junk);
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    assert_int_equal(pwrite(file, junk, sizeof junk, offset), sizeof junk);
    close(file);
}

static void play_a_little(node *server)
{
    store_job room = create_room(server, "AAAAAA", "lobby");
    assert_ok(end_replay(server, &room, "finished", "whole"));
    assert_ok(append_replay(server, &room, "running", "latest"));
}

static void store_a_little(const char *path)
{
    node *server = node_open(path);
    play_a_little(server);
    node_close(server);
}

static void assert_holds_a_little(const char *path)
{
    node *server = node_open(path);
    assert_string_equal(peek_room(server, "AAAAAA"), "latest");
    assert_string_equal(read_replay(server, "finished"), "whole");
    assert_string_equal(read_pack(server, "base pack"), "base pack");
    node_close(server);
}

/* As a crash would, leaves the change in the log. */
static void change_in_log(const char *path, const char *sql)
{
    sqlite3 *db;
    assert_int_equal(sqlite3_open(path, &db), SQLITE_OK);
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    assert_int_equal(sqlite3_exec(db, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(db);
}

static void a_newer_schema_is_refused(void **state)
{
    store_a_little(path_of(state));
    query_file(path_of(state), "PRAGMA user_version = 98");
    assert_refused_untouched(path_of(state), "version 98, newer");
    change_in_log(path_of(state), "PRAGMA user_version = 99");
    assert_refused_untouched(path_of(state), "version 99, newer");
}

static void a_foreign_file_is_refused(void **state)
{
    change_in_log(path_of(state), "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)");
    assert_refused_untouched(path_of(state), "another program's");
    scribble(path_of(state), 0);
    assert_refused_untouched(path_of(state), "not a database");
}

static void damage_to_any_page_of_a_small_file_is_refused(void **state)
{
    const char *path = path_of(state);
    for (off_t page = 1, pages = 2; page < pages; page++) {
        place_empty(state);
        store_a_little(path);
        pages = query_file(path, "PRAGMA page_count");
        scribble(path, page * PAGE_BYTES);
        assert_refused_untouched(path, "corrupt");
    }
}

static void other_damage_is_refused_with_its_true_cause(void **state)
{
    static const char *const damages[][2] = {
        {"DROP TABLE rooms", "no such table: rooms"},
        {"PRAGMA user_version = -1", "no known version"},
        {"INSERT INTO journal (entries) VALUES (x'0002ff')", "journal cannot be read"}};
    const char *path = path_of(state);
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        store_a_little(path);
        change_in_log(path, damages[i][0]);
        assert_refused_untouched(path, damages[i][1]);
        place_empty(state);
    }
    store_a_little(path);
    query_file(path, "INSERT INTO packs VALUES (x'00', zeroblob(12000000))");
    assert_int_equal(truncate(path, 6000000), 0);
    assert_refused_untouched(path, "corrupt");
}

static void a_path_that_cannot_be_a_store_is_refused(void **state)
{
    char name[PATH_BYTES];
    assert_refused(((place *)*state)->folder, "Is a directory");
    assert_refused(beside(path_of(state), "/missing/rooms.db", name), "No such file");
    assert_refused("", "must be a file's path");
}

static void a_held_file_is_refused_until_its_server_is_killed(void **state)
{
    const char *path = path_of(state);
    store_a_little(path);
    pid_t holder = child_start(path, NULL);
    assert_refused_untouched(path, "another server");
    char alias[PATH_BYTES];
    assert_int_equal(symlink(path, beside(path, ".link", alias)), 0);
    assert_refused(alias, "another server");
    child_kill(holder);
    assert_holds_a_little(path);
}

static void back_up(const char *path, const char *copy_path)
{
    sqlite3 *source, *copy;
    sqlite3_open(path, &source);
    sqlite3_open(copy_path, &copy);
    sqlite3_backup *backup = sqlite3_backup_init(copy, "main", source, "main");
    assert_int_equal(sqlite3_backup_step(backup, -1), SQLITE_DONE);
    sqlite3_backup_finish(backup);
    sqlite3_close(copy);
    sqlite3_close(source);
}

static void a_backup_of_a_running_server_is_a_complete_store(void **state)
{
    const char *path = path_of(state);
    char copy[PATH_BYTES], sql[2 * PATH_BYTES];
    pid_t holder = child_start(path, play_a_little);
    snprintf(sql, sizeof sql, "VACUUM INTO '%s'", beside(path, ".vacuumed", copy));
    query_file(path, sql);
    assert_holds_a_little(copy);
    back_up(path, beside(path, ".backup", copy));
    assert_holds_a_little(copy);
    child_kill(holder);
}

static void only_the_owner_can_read_the_files(void **state)
{
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    for (int is_restored = 0; is_restored < 2; is_restored++) {
        node *server = node_open(path_of(state));
        create_room(server, is_restored ? "BBBBBB" : "AAAAAA", "a seed");
        for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
            char name[PATH_BYTES];
            struct stat status;
            assert_int_equal(stat(beside(path_of(state), suffixes[i], name), &status), 0);
            assert_int_equal(status.st_mode & 0777, 0600);
        }
        node_close(server);
        assert_int_equal(chmod(path_of(state), 0644), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLACE_TEST(a_newer_schema_is_refused),
        PLACE_TEST(a_foreign_file_is_refused),
        PLACE_TEST(damage_to_any_page_of_a_small_file_is_refused),
        PLACE_TEST(other_damage_is_refused_with_its_true_cause),
        PLACE_TEST(a_path_that_cannot_be_a_store_is_refused),
        PLACE_TEST(a_held_file_is_refused_until_its_server_is_killed),
        PLACE_TEST(a_backup_of_a_running_server_is_a_complete_store),
        PLACE_TEST(only_the_owner_can_read_the_files),
    };
    return cmocka_run_group_tests(tests, place_in_sqlite, place_remove);
}
