#include "server/sim/progress.h"

#include <time.h>

enum { QUIET_MS = 500, REDRAW_MS = 100, BAR_WIDTH = 30 };

static int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

sim_progress sim_progress_start(FILE *to, int64_t total)
{
    int64_t now = now_ms();
    return (sim_progress){
        .to = to, .total = total, .started_ms = now, .next_draw_ms = now + QUIET_MS};
}

void sim_progress_show(sim_progress *progress, int64_t finished)
{
    int64_t now = now_ms();
    if (now < progress->next_draw_ms)
        return;
    progress->next_draw_ms = now + REDRAW_MS;
    double share = (double)(progress->earlier + finished) / (double)progress->total;
    double seconds_left = (double)(now - progress->started_ms) / 1000 * (1 - share) / share;
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < (int)(share * BAR_WIDTH) ? '#' : '.';
    /* The spaces at the end cover what a longer estimate left behind. */
    int width = fprintf(progress->to, "\r[%s] %3d %%, %.0f s left  ", bar, (int)(share * 100),
                        seconds_left);
    if (width > progress->drawn_width)
        progress->drawn_width = width;
    fflush(progress->to);
}

void sim_progress_erase(sim_progress *progress)
{
    if (progress->drawn_width)
        fprintf(progress->to, "\r%*s\r", progress->drawn_width, "");
    progress->drawn_width = 0;
}
