/* Crashes, a full disk and a failing one. */
#include <signal.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/text/alloc.h"
#include "tests/store/child.h"
#include "tests/store/place.h"

static void limit_file_size(rlim_t bytes)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

static void play_through_a_full_disk(node *server)
{
    store_job room = create_room(server, "AAAAAA", "lobby"), unborn = room_named("CCCCCC");
    store_job other = create_room(server, "BBBBBB", "other");
    assert_ok(end_replay(server, &other, "finished", "whole"));
    assert_ok(append_replay(server, &room, "running", "a"));
    limit_file_size(0);
    room.packs[0] = pack_of("new pack");
    assert_int_equal(append_replay(server, &room, "running", "refused"), STORE_FAILED);
    assert_int_equal(run_job(server, &unborn, STORE_CREATE), STORE_FAILED);
    assert_int_equal(run_job(server, &room, STORE_DELETE), STORE_FAILED);
    assert_ok(run_job(server, &other, STORE_RELEASE));
    assert_string_equal(load_room(server, &other), "whole");
    assert_string_equal(read_replay(server, "finished"), "whole");
    assert_string_equal(read_pack(server, "new pack"), "not found");
    assert_false(store_is_healthy(server->store));
    limit_file_size(RLIM_INFINITY);
    AWAIT(server, store_is_healthy(server->store));
    assert_ok(end_replay(server, &room, "running", "b"));
    limit_file_size(0);
    assert_int_equal(save_room(server, &room, "refused again"), STORE_FAILED);
}

static void a_full_disk_stores_nothing_and_play_goes_on_once_there_is_space(void **state)
{
    const place *where = *state;
    child_play_and_crash(where->location, play_through_a_full_disk);
    node *server = node_open(where->location);
    assert_string_equal(peek_room(server, "AAAAAA"), "b");
    assert_string_equal(peek_room(server, "CCCCCC"), "not found");
    assert_string_equal(read_replay(server, "running"), "ab");
    assert_string_equal(read_pack(server, "new pack"), "new pack");
    node_close(server);
}

/* SQLite's own file layer, but for a sync that can be made to fail after the bytes are written. */
static struct {
    sqlite3_vfs *real, vfs;
    sqlite3_io_methods methods;
    int (*real_sync)(sqlite3_file *file, int flags);
    atomic_bool fails;
} disk;

static int sync_or_fail(sqlite3_file *file, int flags)
{
    return disk.fails ? SQLITE_IOERR_FSYNC : disk.real_sync(file, flags);
}

static int open_on_disk(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *got)
{
    (void)vfs;
    int result = disk.real->xOpen(disk.real, name, file, flags, got);
    if (result == SQLITE_OK && (flags & SQLITE_OPEN_WAL)) {
        disk.methods = *file->pMethods;
        disk.real_sync = disk.methods.xSync;
        disk.methods.xSync = sync_or_fail;
        file->pMethods = &disk.methods;
    }
    return result;
}

static void play_into_a_failed_sync(node *server)
{
    store_job room = create_room(server, "AAAAAA", "synced");
    disk.fails = true;
    assert_int_equal(save_room(server, &room, "written but not synced"), STORE_FAILED);
}

static void a_write_whose_sync_failed_does_not_return_after_a_crash(void **state)
{
    const place *where = *state;
    disk.real = sqlite3_vfs_find(NULL);
    disk.vfs = *disk.real;
    disk.vfs.zName = "failing";
    disk.vfs.xOpen = open_on_disk;
    sqlite3_vfs_register(&disk.vfs, true);
    child_play_and_crash(where->location, play_into_a_failed_sync);
    sqlite3_vfs_unregister(&disk.vfs);
    sqlite3_vfs_register(disk.real, true);
    node *server = node_open(where->location);
    assert_string_equal(peek_room(server, "AAAAAA"), "synced");
    node_close(server);
}

enum { RUNNERS = 24, SNAPSHOT_BYTES = 3000, CRASHES = 8 };

/* A room that saves for ever. Move n appends letter n to the replay, and gives a snapshot that
 * starts with n + 1, its length and its other bytes changing from move to move. */
typedef struct runner {
    store_job job;
    store *store;
    char snapshot[SNAPSHOT_BYTES], letter;
    atomic_long acknowledged;
} runner;

static runner *runners; /* shared with the child */

static char letter_of(long move)
{
    return (char)('a' + move % 26);
}

static span write_snapshot(char *snapshot, long moves)
{
    size_t length = SNAPSHOT_BYTES - (size_t)(moves % 7) * 100;
    for (size_t i = 0; i < length; i++)
        snapshot[i] = letter_of(i % 64 < 40 ? moves * (long)i : (long)i);
    snprintf(snapshot, length, "%ld", moves);
    return (span){snapshot, length};
}

static void make_move(store_job *job)
{
    runner *self = job->owner;
    assert_ok(job->status);
    if (job->kind == STORE_SAVE)
        self->acknowledged++;
    job->kind = STORE_SAVE;
    job->snapshot = write_snapshot(self->snapshot, self->acknowledged + 1);
    job->replay_offset = (uint64_t)self->acknowledged;
    self->letter = letter_of(self->acknowledged);
    job->replay_part = (span){&self->letter, 1};
    memcpy(job->replay_id, job->code, sizeof job->code);
    store_submit(self->store, job);
}

static void start_runners(node *server)
{
    for (int i = 0; i < RUNNERS; i++) {
        store_job *job = &runners[i].job;
        *job = room_numbered(i);
        job->snapshot = write_snapshot(runners[i].snapshot, 0);
        if (run_job(server, job, STORE_LOAD) == STORE_NOT_FOUND)
            run_job(server, job, STORE_CREATE);
        job->owner = &runners[i];
        job->done = make_move;
        runners[i].store = server->store;
    }
    for (int i = 0; i < RUNNERS; i++)
        make_move(&runners[i].job);
}

static void check_runner(node *server, int number, bool is_last_time)
{
    store_job room = room_numbered(number);
    long stored = strtol(load_room(server, &room), NULL, 10);
    assert_in_range(stored, runners[number].acknowledged, runners[number].acknowledged + 1);
    span expected = write_snapshot(runners[number].snapshot, stored);
    assert_int_equal(server->found.length, expected.length);
    assert_memory_equal(server->found.data, expected.data, expected.length);
    runners[number].acknowledged = stored;
    if (!is_last_time)
        return;
    room.replay_offset = (uint64_t)stored;
    assert_ok(end_replay(server, &room, room.code, ""));
    const char *replay = read_replay(server, room.code);
    assert_int_equal(strlen(replay), stored);
    for (long move = 0; move < stored; move++)
        assert_int_equal(replay[move], letter_of(move));
}

static void a_kill_at_any_moment_keeps_every_acknowledged_move_once(void **state)
{
    const place *where = *state;
    runners = mmap(NULL, RUNNERS * sizeof *runners, PROT_READ | PROT_WRITE,
                   MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (int crash = 1; crash <= CRASHES; crash++) {
        long goal = runners[0].acknowledged + crash * 11;
        pid_t child = child_start(where->location, start_runners);
        for (int waits = 0; runners[0].acknowledged < goal; waits++) {
            assert_true(waits < 100000);
            usleep(1000);
        }
        child_kill(child);
        node *server = node_open(where->location);
        for (int i = 0; i < RUNNERS; i++)
            check_runner(server, i, crash == CRASHES);
        node_close(server);
    }
    assert_int_equal(
        query_file(where->location, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"),
        1);
    munmap(runners, RUNNERS * sizeof *runners);
}

static void the_file_stops_growing_when_rooms_expire(void **state)
{
    enum { ROOMS = 400, WAVES = 3 };
    const place *where = *state;
    char snapshot[SNAPSHOT_BYTES];
    store_job *rooms = alloc_zeroed(ROOMS, sizeof *rooms);
    int64_t pages[WAVES];
    for (int wave = 0; wave < WAVES; wave++) {
        node *server = node_open(where->location);
        for (int i = 0; i < ROOMS; i++) {
            rooms[i] = room_numbered(wave * ROOMS + i);
            rooms[i].snapshot = rooms[i].replay_part = write_snapshot(snapshot, 0);
            memcpy(rooms[i].replay_id, rooms[i].code, sizeof rooms[i].code);
            rooms[i].replay_ends = i % 2;
            node_submit(server, &rooms[i]);
        }
        node_close(server);
        assert_int_equal(count_rows(where, "rooms"), ROOMS);
        server = node_open_keeping(where->location, 1, 1);
        AWAIT(server, !count_rows(where, "packs"));
        node_close(server);
        assert_int_equal(count_rows(where, "replay_parts") + count_rows(where, "journal"), 0);
        pages[wave] = query_file(where->location, "PRAGMA page_count");
    }
    assert_true(pages[WAVES - 1] < pages[0] * 3 / 2);
    free(rooms);
}

int main(void)
{
    (void)signal(SIGXFSZ, SIG_IGN);
    const struct CMUnitTest tests[] = {
        PLACE_TEST(a_full_disk_stores_nothing_and_play_goes_on_once_there_is_space),
        PLACE_TEST(a_write_whose_sync_failed_does_not_return_after_a_crash),
        PLACE_TEST(a_kill_at_any_moment_keeps_every_acknowledged_move_once),
        PLACE_TEST(the_file_stops_growing_when_rooms_expire),
    };
    return cmocka_run_group_tests(tests, place_in_sqlite, place_remove);
}
