/* How much one visitor may do. A budget refills at a steady rate and can be saved up to a limit.
 * Most are kept by address, so they outlast connections. */
#ifndef ONCEMORE_BUDGET_BUDGET_H
#define ONCEMORE_BUDGET_BUDGET_H

#include <stdbool.h>

#include "common/text/buffer.h"

typedef enum budget_kind {
    BUDGET_GUESSES,
    BUDGET_PROXY_GUESSES, /* of all whom one local proxy passes on, since they may forge addresses
                           */
    BUDGET_ROOMS,
    BUDGET_DAILY_ROOMS,
    BUDGET_BATTLES,
    BUDGET_CHAT,
    BUDGET_SENDER_CHAT,
    BUDGET_SPECTATOR_CHAT,
    BUDGET_HTTP,
    BUDGET_DOWNLOADS,
    BUDGET_API_GUESSES,
    BUDGET_COUNT
} budget_kind;

enum { BUDGET_MAX_ADDRESSES = 65536, BUDGET_MAX_RATE = 1000000 };

typedef struct budget_rule {
    const char *name; /* its label in the metric */
    const char *flag, *help;
    int64_t per_period; /* unless the flag says otherwise */
    int64_t period_seconds;
    int64_t saved_seconds; /* this many seconds' worth can be spent at once */
    const char *refusal;
} budget_rule;

extern const budget_rule budget_rules[BUDGET_COUNT];

/* 0 lifts a budget, so zeroed rates lift them all. */
typedef struct budget_rates {
    int64_t per_period[BUDGET_COUNT];
} budget_rates;

budget_rates budget_default_rates(void);

/* What one holder has spent of one budget. A zeroed meter has spent nothing. */
typedef struct budget_meter {
    int64_t repaid_at_us;
} budget_meter;

/* Where one is spent or asked, NULL stands for no limits. */
typedef struct budgets budgets;

budgets *budgets_new(const budget_rates *rates);
void budgets_free(budgets *budgets);

/* The address's meter, valid until the next call for another address; NULL if the budget is lifted.
 * Past BUDGET_MAX_ADDRESSES, the address that has been quiet for longest is forgotten. */
budget_meter *budget_of_address(budgets *budgets, budget_kind kind, const char *address,
                                int64_t now_us);

/* Whether one more fits. A no is counted as a refusal. */
bool budget_allows(budgets *budgets, budget_kind kind, const budget_meter *meter, int64_t now_us);

/* Spends, into debt if need be. */
void budget_spend(budgets *budgets, budget_kind kind, budget_meter *meter, int64_t amount,
                  int64_t now_us);

/* Spends one of the address's, if that is allowed. */
bool budget_take(budgets *budgets, budget_kind kind, const char *address, int64_t now_us);

void budgets_write_metrics(const budgets *budgets, buffer *out);

#endif
