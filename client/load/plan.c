#include "client/load/skim.h"
#include "client/load/swarm.h"
#include "common/text/json_write.h"

static void copy_member(buffer *out, const char *key, const char *value)
{
    span source = skim_source(value);
    if (source.length)
        json_raw(out, key, source.data, source.length);
}

static buffer *begin_move(bot_move *move, bot_request kind, const char *type)
{
    move->kind = kind;
    move->request.length = 0;
    json_object(&move->request, NULL);
    json_string(&move->request, "type", type);
    return &move->request;
}

/* Any that is not blocked, but a pass only when nothing else is left. */
static const char *pick_option(swarm *all, const char *options)
{
    const char *picked = NULL, *pass = NULL;
    uint32_t usable = 0;
    for (const char *option = skim_first(options); option; option = skim_next(option)) {
        if (skim_is(skim_member(option, "action"), "pass"))
            pass = option;
        else if (skim_is(skim_member(option, "blocked"), "") && !swarm_random(all, ++usable))
            picked = option;
    }
    return picked ? picked : pass;
}

static const char *pick_target(swarm *all, const char *targets)
{
    const char *picked = NULL;
    uint32_t seen = 0;
    for (const char *target = skim_first(targets); target; target = skim_next(target))
        if (!swarm_random(all, ++seen))
            picked = target;
    return picked;
}

static void plan_choice(swarm *all, load_bot *bot)
{
    const char *option = pick_option(all, glimpse_get(&bot->seen, SEEN_OPTIONS));
    const char *action = skim_member(option, "action");
    buffer *out = begin_move(&bot->plan, ASKED_TO_ACT, "battle.act");
    copy_member(out, "action", action);
    if (skim_is(action, "spell"))
        copy_member(out, "spellindex", skim_member(option, "spellindex"));
    if (skim_is(action, "item"))
        copy_member(out, "item", skim_member(option, "item"));
    copy_member(out, "targetindex", pick_target(all, skim_member(option, "targets")));
    json_int(out, "turn", bot->plan.turn);
    json_end_document(out);
}

static void plan_start(const swarm *all, load_bot *bot)
{
    int64_t powerlevel = all->options->powerlevel;
    if (powerlevel < 0)
        powerlevel = skim_int(glimpse_get(&bot->seen, SEEN_SUGGESTED), -1);
    buffer *out = begin_move(&bot->plan, ASKED_TO_START, "battle.start");
    json_int(out, "powerlevel", powerlevel < 0 ? 1 : powerlevel);
    json_end_document(out);
}

/* An index holds for a whole battle, so the participants are read once in each. */
static int64_t own_participant(load_bot *bot)
{
    char seedhash[sizeof bot->seedhash];
    skim_text(glimpse_get(&bot->seen, SEEN_SEEDHASH), seedhash, sizeof seedhash);
    if (strcmp(seedhash, bot->seedhash) != 0) {
        memcpy(bot->seedhash, seedhash, sizeof seedhash);
        const char *participant = skim_first(glimpse_get(&bot->seen, SEEN_PARTICIPANTS));
        bot->participant = 0;
        for (; participant; participant = skim_next(participant), bot->participant++)
            if (skim_int(skim_member(participant, "seat"), -1) == bot->seat)
                break;
    }
    return bot->participant;
}

void bot_read_state(swarm *all, load_bot *bot)
{
    const glimpse *seen = &bot->seen;
    int64_t turn = skim_int(glimpse_get(seen, SEEN_TURN), 0);
    ledger_state(&bot->room->ledger, &bot->ledger, seen->seq, turn, &all->result->tally);
    bot->plan.kind = ASKED_NOTHING;
    bot->plan.turn = turn;
    if (bot->seat < 0)
        return;
    if (skim_is_true(glimpse_get(seen, SEEN_WAITING))) {
        if (skim_int(glimpse_get(seen, SEEN_OPEN), -1) == own_participant(bot))
            plan_choice(all, bot);
    } else if (skim_is(glimpse_get(seen, SEEN_PHASE), "lobby") &&
               skim_int(glimpse_get(seen, SEEN_HOST), -1) == bot->seat) {
        plan_start(all, bot);
    }
}
