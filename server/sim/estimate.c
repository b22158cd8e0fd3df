#include "server/sim/estimate.h"

#include <math.h>

static const double z = 1.959964;

double mean_of(int64_t sum, int64_t count)
{
    return count ? (double)sum / (double)count : 0;
}

estimate estimate_rate(int64_t successes, int64_t trials)
{
    if (!trials)
        return (estimate){0, 0, 100};
    double n = (double)trials, rate = mean_of(successes, trials);
    double shrink = 1 + z * z / n;
    double centre = (rate + z * z / (2 * n)) / shrink;
    double reach = z * sqrt(rate * (1 - rate) / n + z * z / (4 * n * n)) / shrink;
    return (estimate){100 * rate, 100 * fmax(0, centre - reach), 100 * fmin(1, centre + reach)};
}

estimate estimate_paired_difference(int64_t only_first, int64_t only_second, int64_t pairs)
{
    double n = (double)pairs + 2, gained = (double)(only_second - only_first);
    double discordant = (double)(only_first + only_second) + 1;
    double reach = z * sqrt(discordant - gained * gained / n) / n;
    return (estimate){100 * mean_of(only_second - only_first, pairs),
                      100 * fmax(-1, gained / n - reach), 100 * fmin(1, gained / n + reach)};
}
