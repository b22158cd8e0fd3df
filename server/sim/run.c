#include "server/sim/run.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "common/text/alloc.h"

/* Battles that a thread takes at once: few enough to share the end of a run evenly. */
enum { BATCH = 32 };

typedef struct shared_work {
    int64_t battles;
    _Atomic int64_t taken, finished;
} shared_work;

typedef struct worker {
    pthread_t thread;
    shared_work *work;
    sim_progress *progress; /* only the calling thread draws */
    sim_match match;
    sim_playing playing;
} worker;

static void play_seed(worker *worker, int64_t number)
{
    sim_match *match = &worker->match;
    bool won[SIM_MAX_PACKS] = {false};
    for (int i = 0; i < match->pack_count; i++)
        won[i] = sim_tally_play(&match->tallies[i], &worker->playing, &match->plans[i], number) ==
                 OUTCOME_VICTORY;
    if (match->pack_count > 1 && won[0] != won[1])
        match->won_only_by[won[1]]++;
}

static void *play_batches(void *context)
{
    worker *worker = context;
    shared_work *work = worker->work;
    int64_t first;
    while ((first = atomic_fetch_add(&work->taken, BATCH)) < work->battles) {
        int64_t count = work->battles - first < BATCH ? work->battles - first : BATCH;
        for (int64_t i = 0; i < count; i++)
            play_seed(worker, first + i);
        int64_t finished = atomic_fetch_add(&work->finished, count) + count;
        if (worker->progress)
            sim_progress_show(worker->progress, finished);
    }
    return NULL;
}

static void clear_results(sim_match *match)
{
    for (int i = 0; i < match->pack_count; i++) {
        sim_tally_init(&match->tallies[i], match->plans[i].party.pack);
        match->won_only_by[i] = 0;
    }
}

static worker *new_worker(const sim_match *match, shared_work *work)
{
    worker *worker = alloc_zeroed(1, sizeof *worker);
    worker->work = work;
    worker->match = *match;
    clear_results(&worker->match);
    return worker;
}

static void retire_worker(sim_match *match, worker *worker)
{
    for (int i = 0; i < match->pack_count; i++) {
        sim_tally_merge(&match->tallies[i], &worker->match.tallies[i]);
        match->won_only_by[i] += worker->match.won_only_by[i];
    }
    sim_match_free(&worker->match);
    free(worker);
}

void sim_run(sim_match *match, int64_t battles, int threads, sim_progress *progress)
{
    shared_work work = {.battles = battles};
    clear_results(match);
    worker *extras[SIM_MAX_THREADS];
    int started = 0;
    while (started + 1 < threads && (started + 1) * BATCH < battles) {
        worker *extra = new_worker(match, &work);
        if (pthread_create(&extra->thread, NULL, play_batches, extra) != 0) {
            retire_worker(match, extra); /* fewer threads give the same result */
            break;
        }
        extras[started++] = extra;
    }
    worker *own = new_worker(match, &work);
    own->progress = progress;
    play_batches(own);
    retire_worker(match, own);
    for (int i = 0; i < started; i++) {
        pthread_join(extras[i]->thread, NULL);
        retire_worker(match, extras[i]);
    }
    if (progress)
        progress->earlier += battles;
}

void sim_match_free(sim_match *match)
{
    for (int i = 0; i < match->pack_count; i++)
        sim_tally_free(&match->tallies[i]);
}

int sim_default_threads(void)
{
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return count < SIM_MAX_THREADS ? count : SIM_MAX_THREADS;
}
