/* A progress bar for a terminal. It appears only once a run has lasted long enough to need one. */
#ifndef ONCEMORE_SIM_PROGRESS_H
#define ONCEMORE_SIM_PROGRESS_H

#include <stdint.h>
#include <stdio.h>

typedef struct sim_progress {
    FILE *to;
    int64_t total;
    int64_t earlier; /* battles of the runs before the present one */
    int64_t started_ms, next_draw_ms;
    int drawn_width;
} sim_progress;

sim_progress sim_progress_start(FILE *to, int64_t total);
void sim_progress_show(sim_progress *progress, int64_t finished);
void sim_progress_erase(sim_progress *progress);

#endif
