/* Rates with their 95 % confidence intervals, in percent. */
#ifndef ONCEMORE_SIM_ESTIMATE_H
#define ONCEMORE_SIM_ESTIMATE_H

#include <stdint.h>

typedef struct estimate {
    double value, low, high;
} estimate;

/* 0 when `count` is. */
double mean_of(int64_t sum, int64_t count);

/* Wilson's score interval, which stays honest at 0 % and 100 %. */
estimate estimate_rate(int64_t successes, int64_t trials);

/* The second rate less the first, from the pairs in which only one of them succeeded. Agresti and
 * Min's interval: Wald's, with half a pair added to each of the four kinds of pair. */
estimate estimate_paired_difference(int64_t only_first, int64_t only_second, int64_t pairs);

#endif
