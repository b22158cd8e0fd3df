#include "server/budget/budget.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <uthash.h>
#include <utlist.h>

#include "common/text/alloc.h"

enum { SECOND_US = 1000000, MINUTE = 60, DAY = 24 * 3600 };

/* Sized so that a hall of 60 people behind one address never meets one. */
/* clang-format off */
const budget_rule budget_rules[BUDGET_COUNT] = {
    [BUDGET_GUESSES] = {"guesses", "max-guesses",
        "Wrong codes, tokens or passwords a minute from one address", 20, MINUTE, 60,
        "Too many wrong codes, tokens or passwords from your address; wait a minute."},
    [BUDGET_PROXY_GUESSES] = {"proxy_guesses", "max-proxy-guesses",
        "The same from everyone behind a local proxy, without --trust-proxy", 200, MINUTE, 60,
        "Too many wrong codes, tokens or passwords have reached this server; wait a minute."},
    [BUDGET_ROOMS] = {"rooms", "max-new-rooms",
        "New rooms a minute from one address", 120, MINUTE, 120,
        "Too many new rooms from your address; wait a moment."},
    [BUDGET_DAILY_ROOMS] = {"daily_rooms", "max-daily-rooms",
        "New rooms a day from one address", 1000, DAY, DAY,
        "Too many new rooms from your address today; use one that you have, or try again later."},
    [BUDGET_BATTLES] = {"battles", "max-new-battles",
        "New battles a minute from one address", 180, MINUTE, 60,
        "Too many new battles from your address; wait a moment."},
    [BUDGET_CHAT] = {"chat", "max-address-chat",
        "Chat lines a minute from one address", 900, MINUTE, 20,
        "Too much chat from your address; wait a moment."},
    [BUDGET_SENDER_CHAT] = {"sender_chat", "max-chat",
        "Chat lines a minute from one sender", 60, MINUTE, 10,
        "You are chatting too fast; wait a moment."},
    [BUDGET_SPECTATOR_CHAT] = {"spectator_chat", "max-room-chat",
        "Chat lines a minute from the spectators of one room", 180, MINUTE, 30,
        "The spectators are chatting too fast; wait a moment."},
    [BUDGET_HTTP] = {"http", "max-http",
        "HTTP requests a minute from one address", 24000, MINUTE, 60,
        "Too many requests from your address; wait a moment."},
    [BUDGET_DOWNLOADS] = {"downloads", "max-downloads",
        "Pages, catalogs, packs and replays a minute to one address", 600, MINUTE, 60,
        "Too many downloads from your address; wait a moment."},
    [BUDGET_API_GUESSES] = {"api_guesses", "max-api-guesses",
        "Wrong API tokens a minute from one address", 20, MINUTE, 60,
        "Too many wrong tokens from your address; wait a minute."},
};
/* clang-format on */

typedef struct visitor {
    uint64_t key;
    budget_meter meters[BUDGET_COUNT];
    UT_hash_handle hh;
    struct visitor *prev, *next;
} visitor;

struct budgets {
    budget_rates rates;
    /* Visitors choose their IPv6 addresses, so the table's keys are ones that they cannot know. */
    uint8_t secret[crypto_shorthash_KEYBYTES];
    visitor *by_key, *quietest;
    int64_t refusals[BUDGET_COUNT];
};

budget_rates budget_default_rates(void)
{
    budget_rates rates;
    for (int kind = 0; kind < BUDGET_COUNT; kind++)
        rates.per_period[kind] = budget_rules[kind].per_period;
    return rates;
}

budgets *budgets_new(const budget_rates *rates)
{
    budgets *made = alloc_zeroed(1, sizeof *made);
    made->rates = *rates;
    crypto_shorthash_keygen(made->secret);
    return made;
}

static void forget_quietest(budgets *budgets)
{
    visitor *quietest = budgets->quietest;
    DL_DELETE(budgets->quietest, quietest);
    HASH_DEL(budgets->by_key, quietest); // NOLINT(clang-analyzer-*): misreads uthash
    free(quietest);
}

void budgets_free(budgets *budgets)
{
    while (budgets->quietest)
        forget_quietest(budgets);
    free(budgets);
}

static bool owes_nothing(const visitor *visitor, int64_t now_us)
{
    for (int kind = 0; kind < BUDGET_COUNT; kind++)
        if (visitor->meters[kind].repaid_at_us > now_us)
            return false;
    return true;
}

static visitor *add_visitor(budgets *budgets, uint64_t key, int64_t now_us)
{
    /* Two for each one added, so that the table shrinks again after a crowd. */
    for (int i = 0; i < 2 && budgets->quietest; i++)
        if (HASH_COUNT(budgets->by_key) == BUDGET_MAX_ADDRESSES ||
            owes_nothing(budgets->quietest, now_us))
            forget_quietest(budgets);
    visitor *added = alloc_zeroed(1, sizeof *added);
    added->key = key;
    HASH_ADD(hh, budgets->by_key, key, sizeof key, added);
    return added;
}

/* The time in which one is repaid; 0 if the budget is lifted. */
static int64_t cost_us_of(const budgets *budgets, budget_kind kind)
{
    int64_t rate = budgets ? budgets->rates.per_period[kind] : 0;
    return rate ? budget_rules[kind].period_seconds * SECOND_US / rate : 0;
}

budget_meter *budget_of_address(budgets *budgets, budget_kind kind, const char *address,
                                int64_t now_us)
{
    if (!cost_us_of(budgets, kind))
        return NULL;
    uint64_t key;
    crypto_shorthash((uint8_t *)&key, (const uint8_t *)address, strlen(address), budgets->secret);
    visitor *found;
    HASH_FIND(hh, budgets->by_key, &key, sizeof key, found);
    if (found)
        DL_DELETE(budgets->quietest, found);
    else
        found = add_visitor(budgets, key, now_us);
    DL_APPEND(budgets->quietest, found);
    return &found->meters[kind];
}

bool budget_allows(budgets *budgets, budget_kind kind, const budget_meter *meter, int64_t now_us)
{
    int64_t cost_us = cost_us_of(budgets, kind);
    int64_t owed_us = cost_us ? meter->repaid_at_us - now_us : 0;
    if (owed_us <= 0 || owed_us + cost_us <= budget_rules[kind].saved_seconds * SECOND_US)
        return true;
    budgets->refusals[kind]++;
    return false;
}

void budget_spend(budgets *budgets, budget_kind kind, budget_meter *meter, int64_t amount,
                  int64_t now_us)
{
    int64_t cost_us = cost_us_of(budgets, kind);
    if (!cost_us)
        return;
    if (meter->repaid_at_us < now_us)
        meter->repaid_at_us = now_us;
    meter->repaid_at_us += amount * cost_us;
}

bool budget_take(budgets *budgets, budget_kind kind, const char *address, int64_t now_us)
{
    budget_meter *meter = budget_of_address(budgets, kind, address, now_us);
    if (!budget_allows(budgets, kind, meter, now_us))
        return false;
    budget_spend(budgets, kind, meter, 1, now_us);
    return true;
}

void budgets_write_metrics(const budgets *budgets, buffer *out)
{
    buffer_add_format(out,
                      "# HELP oncemore_budget_addresses Addresses whose budgets are remembered.\n"
                      "# TYPE oncemore_budget_addresses gauge\noncemore_budget_addresses %u\n"
                      "# HELP oncemore_budget_refusals_total Requests past a budget.\n"
                      "# TYPE oncemore_budget_refusals_total counter\n",
                      HASH_COUNT(budgets->by_key));
    for (int kind = 0; kind < BUDGET_COUNT; kind++)
        buffer_add_format(out, "oncemore_budget_refusals_total{budget=\"%s\"} %" PRId64 "\n",
                          budget_rules[kind].name, budgets->refusals[kind]);
}
