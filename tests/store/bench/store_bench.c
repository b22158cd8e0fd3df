/* What the store's thread costs under a closed loop of saves, as a busy server gives it.
 * Usage: store_bench LOCATION ROOMS [SECONDS] */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/text/alloc.h"
#include "server/store/store.h"

enum { SNAPSHOT_BYTES = 650, PART_BYTES = 80, CHANGED_BYTES = 16, MOVES_A_BATTLE = 400 };
enum { SERVER_WORK_NS = 60000, JOBS_AN_ITERATION = 8 };

typedef struct bench {
    store *store;
    uv_idle_t work;
    store_job *first_ready, *last_ready;
    uint64_t end_ns, chance;
    long saves;
} bench;

typedef struct room {
    store_job job;
    char snapshot[SNAPSHOT_BYTES];
} room;

static double cpu_seconds(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static uint32_t draw(bench *run)
{
    run->chance = run->chance * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(run->chance >> 32);
}

static void on_stored(store_job *job)
{
    bench *run = job->owner;
    if (job->status != STORE_OK) {
        fprintf(stderr, "a job failed: start from an empty store\n");
        exit(1);
    }
    job->next = NULL;
    *(run->first_ready ? &run->last_ready->next : &run->first_ready) = job;
    run->last_ready = job;
}

static void make_move(bench *run, room *at)
{
    for (uint64_t until_ns = uv_hrtime() + SERVER_WORK_NS; uv_hrtime() < until_ns;)
        continue;
    for (int i = 0; i < CHANGED_BYTES; i++)
        at->snapshot[draw(run) % SNAPSHOT_BYTES]++;
    store_job *job = &at->job;
    job->replay_offset += PART_BYTES;
    if (job->kind == STORE_CREATE || job->replay_ends) {
        snprintf(job->replay_id, sizeof job->replay_id, "%08x%08x", draw(run), draw(run));
        job->replay_offset = 0;
    }
    job->kind = STORE_SAVE;
    job->replay_ends = job->replay_offset == MOVES_A_BATTLE * PART_BYTES;
    store_submit(run->store, job);
    run->saves++;
}

static void work(uv_idle_t *handle)
{
    bench *run = handle->data;
    if (!run->first_ready)
        uv_sleep(1);
    for (int i = 0; i < JOBS_AN_ITERATION && run->first_ready; i++) {
        store_job *job = run->first_ready;
        run->first_ready = job->next;
        make_move(run, (room *)job);
    }
    if (uv_hrtime() < run->end_ns)
        return;
    uv_close((uv_handle_t *)handle, NULL);
    store_close(run->store, NULL, NULL);
}

static room *create_rooms(bench *run, long count)
{
    room *rooms = alloc_zeroed((size_t)count, sizeof *rooms);
    for (room *at = rooms; at < rooms + count; at++) {
        store_pack pack = {.hash = {1}, .text = {"pack", 4}};
        at->job = (store_job){.snapshot = {at->snapshot, SNAPSHOT_BYTES},
                              .replay_part = {at->snapshot, PART_BYTES},
                              .packs = {pack, pack},
                              .done = on_stored,
                              .owner = run};
        /* Distinct, and in no order. */
        snprintf(at->job.code, STORE_CODE_SIZE, "%06X",
                 (unsigned)(at - rooms) * 7654321 & 0xFFFFFF);
        store_submit(run->store, &at->job);
    }
    return rooms;
}

int main(int argc, char **argv)
{
    long count = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
    long seconds = argc > 3 ? strtol(argv[3], NULL, 10) : 10;
    if (count < 1 || seconds < 1) {
        fprintf(stderr, "usage: store_bench LOCATION ROOMS [SECONDS]\n");
        return 2;
    }
    buffer problem = {0};
    store_options options = {.location = argv[1],
                             .advertise = "bench",
                             .keep_rooms_ms = INT32_MAX,
                             .keep_replays_ms = INT32_MAX};
    bench run = {.store = store_open(uv_default_loop(), &options, &problem),
                 .end_ns = uv_hrtime() + (uint64_t)seconds * 1000000000};
    if (!run.store) {
        fprintf(stderr, "%s\n", buffer_text(&problem));
        return 1;
    }
    room *rooms = create_rooms(&run, count);
    uv_idle_init(uv_default_loop(), &run.work);
    run.work.data = &run;
    uv_idle_start(&run.work, work);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    double store_s = cpu_seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_seconds(CLOCK_THREAD_CPUTIME_ID);
    printf("%ld rooms, %ld saves a second, %.2f microseconds of the store's thread a save\n", count,
           run.saves / seconds, store_s * 1e6 / (double)run.saves);
    free(rooms);
    return 0;
}
