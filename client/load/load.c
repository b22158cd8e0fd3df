#include "client/load/swarm.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "common/text/alloc.h"

enum {
    TICK_MS = 20,
    PROGRESS_MS = 1000,
    ROOMS_FILLING_AT_ONCE = 32,
    SPARE_FILES = 32,
    /* Time-outs before a phase is given up: a bot may try a frozen node more than once. */
    PATIENCE = 3,
    ADOPTION_MS = 10000,
};

static volatile sig_atomic_t interruptions;

static void count_interruption(int number)
{
    (void)number;
    interruptions = interruptions + 1;
}

static int64_t cpu_us(pid_t process)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return 0;
    return (int64_t)used.tv_sec * 1000000 + used.tv_nsec / 1000;
}

static bool has_enough_files(const load_options *options, load_result *result)
{
    rlim_t needed = (rlim_t)(options->rooms * options->players + SPARE_FILES);
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    if (limit.rlim_cur >= needed && setrlimit(RLIMIT_NOFILE, &limit) == 0)
        return true;
    snprintf(result->failure, sizeof result->failure,
             "%" PRId64 " rooms need %ju open files, but the limit is %ju; raise it with ulimit -n",
             options->rooms, (uintmax_t)needed, (uintmax_t)limit.rlim_max);
    return false;
}

static void for_each_bot(swarm *all, void (*visit)(swarm *, load_bot *))
{
    for (load_room *room = all->rooms; room < all->rooms + all->options->rooms; room++)
        for (int i = 0; room->active && i < all->options->players; i++)
            visit(all, &room->bots[i]);
}

static int64_t count_rooms(const swarm *all, bool (*holds)(const load_bot *))
{
    int64_t count = 0;
    for (const load_room *room = all->rooms; room < all->rooms + all->options->rooms; room++) {
        bool every = room->active;
        for (int i = 0; every && i < all->options->players; i++)
            every = holds(&room->bots[i]);
        count += every;
    }
    return count;
}

static bool is_seated(const load_bot *bot)
{
    return bot->seated && bot->ledger.turn > 0;
}

static bool is_settled(const load_bot *bot)
{
    return bot->checked && !bot->asked && !bot->unanswered.kind;
}

static bool has_left(const load_bot *bot)
{
    return !bot->seated;
}

static void serve_for(swarm *all, int64_t duration_ms)
{
    for (int64_t end_ms = all->now_ms + duration_ms; all->now_ms < end_ms && !all->doomed;)
        swarm_turn(all, (int)(end_ms - all->now_ms));
    for_each_bot(all, bot_check_silence);
}

/* On a terminal each line replaces the last. */
static void show_progress(const swarm *all, const char *line)
{
    FILE *out = all->options->progress;
    if (out && isatty(fileno(out)))
        fprintf(out, "\r%s\033[K", line);
    else if (out && *line)
        fprintf(out, "%s\n", line);
    if (out)
        fflush(out);
}

static void show_seating(const swarm *all, int64_t seated)
{
    char line[80];
    snprintf(line, sizeof line, "seated %" PRId64 " of %" PRId64 " rooms", seated,
             all->options->rooms);
    show_progress(all, line);
}

static void explain_empty_seats(const swarm *all)
{
    load_result *result = all->result;
    const char *hint = all->full
                           ? "; a server takes 256 connections from one address unless it has "
                             "--test-mode or a higher --max-address-connections, and has "
                             "--max-connections and --max-rooms too"
                           : "";
    if (!*result->failure)
        snprintf(result->failure, sizeof result->failure,
                 "only %" PRId64 " of %" PRId64 " rooms could be filled (%.200s)%s", result->rooms,
                 all->options->rooms, interruptions ? "interrupted" : all->last_error, hint);
}

static void seat(swarm *all)
{
    const load_options *options = all->options;
    int64_t opened = 0, seated = 0, moved_ms = all->now_ms, shown_ms = all->now_ms;
    while (seated < (all->full ? opened : options->rooms) && !all->doomed && !interruptions) {
        for (; !all->full && opened < options->rooms && opened < seated + ROOMS_FILLING_AT_ONCE;
             opened++) {
            all->rooms[opened].active = true;
            bot_nudge(all, &all->rooms[opened].bots[0]);
        }
        serve_for(all, TICK_MS);
        int64_t now_seated = count_rooms(all, is_seated);
        moved_ms = now_seated > seated ? all->now_ms : moved_ms;
        seated = now_seated;
        if (all->now_ms - moved_ms > (all->full ? PROGRESS_MS : PATIENCE * options->timeout_ms))
            break;
        if (all->now_ms - shown_ms >= PROGRESS_MS) {
            shown_ms = all->now_ms;
            show_seating(all, seated);
        }
    }
    for (load_room *room = all->rooms; room < all->rooms + opened; room++) {
        all->result->rooms += room->active = room->filled;
        if (!room->active)
            room_clear(all, room);
    }
    if (all->result->rooms < options->rooms)
        explain_empty_seats(all);
    if (all->result->rooms)
        show_seating(all, all->result->rooms);
}

static void show_play(const swarm *all, int64_t elapsed_ms, int64_t rate)
{
    const load_tally *tally = &all->result->tally;
    char line[200];
    snprintf(line, sizeof line,
             "%3" PRId64 " s %7" PRId64 " actions/s  p99 %.1f ms  %" PRId64 " rooms  %" PRId64
             " lost  %" PRId64 " twice",
             elapsed_ms / 1000, rate, (double)latency_percentile_us(&tally->latency, 99) / 1000,
             count_rooms(all, is_seated), tally->lost, tally->duplicated);
    show_progress(all, line);
}

static void play(swarm *all)
{
    load_result *result = all->result;
    pid_t server = all->options->server;
    int64_t start_us = link_now_us(), own_us = cpu_us(0), server_us = cpu_us(server);
    int64_t start_ms = all->now_ms = start_us / 1000, shown_ms = start_ms, shown_actions = 0;
    result->tally.received_bytes = result->tally.wire_bytes = 0;
    all->phase = PHASE_PLAYING;
    for_each_bot(all, bot_nudge);
    while (all->now_ms - start_ms < all->options->seconds * 1000 && !all->doomed &&
           !interruptions) {
        serve_for(all, 5 * TICK_MS);
        if ((all->now_ms - start_ms) / PROGRESS_MS == (shown_ms - start_ms) / PROGRESS_MS)
            continue;
        show_play(all, all->now_ms - start_ms,
                  (result->tally.actions - shown_actions) * 1000 / (all->now_ms - shown_ms));
        shown_ms = all->now_ms;
        shown_actions = result->tally.actions;
    }
    result->elapsed_us = link_now_us() - start_us;
    result->cpu_us = cpu_us(0) - own_us;
    result->server_cpu_us = server ? cpu_us(server) - server_us : 0;
    result->timed_actions = result->tally.actions;
    result->timed_bytes = result->tally.received_bytes;
    result->timed_wire_bytes = result->tally.wire_bytes;
}

static void hurry(swarm *all, load_bot *bot)
{
    swarm_wake_in(all, bot, 0);
}

/* Gives the rooms that did not get there before progress stopped, or a second signal came. */
static int64_t wind_down(swarm *all, swarm_phase phase, bool (*is_done)(const load_bot *),
                         int64_t patience_ms)
{
    all->phase = phase;
    for_each_bot(all, hurry);
    int64_t best = 0, done, moved_ms = all->now_ms;
    while ((done = count_rooms(all, is_done)) < all->result->rooms && !all->doomed &&
           interruptions < 2 && all->now_ms - moved_ms < patience_ms) {
        moved_ms = done > best ? all->now_ms : moved_ms;
        best = done > best ? done : best;
        serve_for(all, TICK_MS);
    }
    return all->result->rooms - done;
}

static void run_phases(swarm *all)
{
    int64_t timeout_ms = all->options->timeout_ms;
    seat(all);
    if (!all->result->rooms || all->doomed)
        return;
    play(all);
    int64_t stalled =
        wind_down(all, PHASE_SETTLING, is_settled, PATIENCE * timeout_ms + ADOPTION_MS);
    all->result->stalled_rooms = all->doomed ? 0 : stalled;
    if (stalled && !*all->result->failure)
        snprintf(all->result->failure, sizeof all->result->failure,
                 "%" PRId64 " rooms could not be checked at the end (%.400s)", stalled,
                 all->last_error);
    all->doomed = false;
    wind_down(all, PHASE_LEAVING, has_left, timeout_ms);
}

void load_run(const load_options *options, load_result *result)
{
    *result = (load_result){.updates = options->updates};
    if (!has_enough_files(options, result))
        return;
    int poller = epoll_create1(EPOLL_CLOEXEC);
    if (poller < 0) {
        snprintf(result->failure, sizeof result->failure, "epoll: %s", strerror(errno));
        return;
    }
    swarm *all = alloc_zeroed(1, sizeof *all);
    all->options = options;
    all->result = result;
    all->poller = poller;
    all->now_ms = all->wheel_ms = link_now_ms();
    all->chance = (uint64_t)link_now_us();
    all->rooms = alloc_zeroed((size_t)options->rooms, sizeof *all->rooms);
    for (int64_t i = 0; i < options->rooms; i++)
        room_clear(all, &all->rooms[i]);

    struct sigaction counting = {.sa_handler = count_interruption}, old_interrupt, old_terminate;
    interruptions = 0;
    sigaction(SIGINT, &counting, &old_interrupt);
    sigaction(SIGTERM, &counting, &old_terminate);
    run_phases(all);
    sigaction(SIGINT, &old_interrupt, NULL);
    sigaction(SIGTERM, &old_terminate, NULL);
    show_progress(all, "");

    for (int64_t i = 0; i < options->rooms; i++)
        room_clear(all, &all->rooms[i]);
    close(poller);
    free(all->rooms);
    free(all);
}

bool load_passed(const load_result *result)
{
    return !*result->failure && !result->tally.lost && !result->tally.duplicated;
}
