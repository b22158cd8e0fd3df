#include "server/sim/explain.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/combat/trace.h"
#include "common/script/script.h"
#include "common/text/alloc.h"
#include "protocol/blurb.h"
#include "server/sim/playing.h"

/* The core traces while it plays and hands over its events afterwards, so traces wait here. Each
 * is put into words at once, while participants still have the names of that moment. */
typedef struct held_trace {
    uint32_t events_before;
    size_t length; /* of its text in `traced` */
} held_trace;

typedef struct narrator {
    sim_playing playing;
    buffer traces; /* of held_trace */
    buffer traced, out;
    int32_t round;
    int told_stops;
} narrator;

static void add_trace(buffer *out, narrator *narrator, const combat_trace *trace)
{
    const battle *battle = &narrator->playing.battle;
    if (battle->round > narrator->round) {
        narrator->round = battle->round;
        buffer_add_format(out, "\nRound %d\n", battle->round);
    }
    buffer_add_text(out, "      ");
    size_t start = out->length;
    if (trace->actor != NOBODY)
        add_participant_name(out, battle, NULL, trace->actor);
    if (trace->target != NOBODY && trace->target != trace->actor) {
        buffer_add_text(out, out->length > start ? " > " : "");
        add_participant_name(out, battle, NULL, trace->target);
    }
    if (trace->source.kind != SOURCE_NONE)
        buffer_add_format(out, "%s%s", out->length > start ? ", " : "",
                          event_source_name(battle->pack, trace->source));
    buffer_add_text(out, out->length > start ? ": " : "");
    combat_trace_describe(out, trace);
    buffer_add_char(out, '\n');
}

static void hold_trace(void *context, const combat_trace *trace)
{
    narrator *narrator = context;
    size_t start = narrator->traced.length;
    add_trace(&narrator->traced, narrator, trace);
    held_trace held = {trace->events_before, narrator->traced.length - start};
    buffer_add(&narrator->traces, &held, sizeof held);
}

void sim_add_stack(buffer *out, const char *indent, const char *stack)
{
    for (const char *end; (end = strchr(stack, '\n')); stack = end + 1)
        buffer_add_format(out, "%sat %.*s\n", indent, (int)(end - stack), stack);
}

static void hold_message(void *context, const pack *pack, const script_message *message)
{
    (void)pack;
    narrator *narrator = context;
    buffer *out = message->battle ? &narrator->traced : &narrator->out;
    size_t start = out->length;
    buffer_add_format(out, "      %s:%d %s: %s\n", message->file, message->line,
                      message->is_failure ? "fails" : "prints", message->text);
    sim_add_stack(out, "        ", message->stack);
    held_trace held = {narrator->playing.events.count, out->length - start};
    if (message->battle)
        buffer_add(&narrator->traces, &held, sizeof held);
}

static void tell_event(narrator *narrator, const combat_event *event)
{
    buffer *out = &narrator->out;
    buffer_add_text(out, "  ");
    add_blurb(out, &narrator->playing.battle, NULL, event);
    if (event->kind == EVENT_DAMAGE)
        buffer_add_format(out, " [%d %s]", event->left,
                          event->attribute == ATTRIBUTE_HP   ? "HP"
                          : event->attribute == ATTRIBUTE_SP ? "SP"
                                                             : "stamina");
    buffer_add_char(out, '\n');
}

static void tell_latest_call(narrator *narrator)
{
    const combat_events *events = &narrator->playing.events;
    uint32_t told = 0;
    const char *text = narrator->traced.data;
    for (size_t at = 0; at < narrator->traces.length; at += sizeof(held_trace)) {
        held_trace held;
        memcpy(&held, narrator->traces.data + at, sizeof held);
        while (told < held.events_before && told < events->count)
            tell_event(narrator, &events->list[told++]);
        buffer_add(&narrator->out, text, held.length);
        text += held.length;
    }
    while (told < events->count)
        tell_event(narrator, &events->list[told++]);
    narrator->traces.length = narrator->traced.length = 0;
}

static void tell_participant(buffer *out, const battle *battle, int index)
{
    const participant *who = &battle->participants[index];
    buffer_add_text(out, "  ");
    add_participant_name(out, battle, NULL, index);
    buffer_add_format(out, " (%s, level %d): %d HP, %d SP", who->in_party ? "hero" : "foe",
                      who->level, who->values.max_hp, who->values.max_sp);
    for (element type = 0; type < battle->pack->rules.element_count; type++)
        if (who->values.resistances[type] != 100)
            buffer_add_format(out, ", %s %d %%", element_name(battle->pack, type),
                              who->values.resistances[type]);
    buffer_add_char(out, '\n');
}

static void tell_stops(narrator *narrator)
{
    const journey *journey = &narrator->playing.journey;
    for (; journey_exists(journey) && narrator->told_stops < journey->taken;
         narrator->told_stops++) {
        const journey_choice *choice = &journey->route[narrator->told_stops];
        buffer_add_format(&narrator->out, "\nStop %d, %s: %s\n", narrator->told_stops + 1,
                          offer_kind_name(choice->kind),
                          journey_choice_name(journey->pack, choice));
    }
}

static void tell_opening(buffer *out, const battle *battle, int64_t number)
{
    buffer_add_format(out, "Battle %" PRId64, number);
    if (battle->encounter != PACK_NONE)
        buffer_add_format(out, ": %s (powerlevel %d)",
                          battle->pack->encounters[battle->encounter].name, battle->powerlevel);
    buffer_add_text(out, "\nIn turn order:\n");
    for (int index = 0; index < battle->participant_count; index++)
        tell_participant(out, battle, index);
}

static void flush(buffer *out, FILE *to)
{
    fwrite(out->data, 1, out->length, to);
    out->length = 0;
}

void sim_explain(FILE *to, const sim_plan *plan, int64_t number)
{
    static const char *const outcomes[] = {
        [OUTCOME_VICTORY] = "Victory", [OUTCOME_DEFEAT] = "Defeat", [OUTCOME_DRAW] = "Draw"};
    narrator *narrator = alloc_zeroed(1, sizeof *narrator);
    sim_playing *playing = &narrator->playing;
    playing->events.trace = hold_trace;
    playing->events.trace_context = narrator;
    script_observe(plan->party.pack, hold_message, narrator);
    sim_begin(playing, plan, (uint64_t)number);
    while (sim_next_battle(playing)) {
        tell_stops(narrator);
        tell_opening(&narrator->out, &playing->battle,
                     plan->is_journey ? playing->battles : number + 1);
        do {
            tell_latest_call(narrator);
            flush(&narrator->out, to);
        } while (sim_step(playing));
        narrator->round = 0;
        fprintf(to, "\n%s in round %d, after %u actions.\n", outcomes[playing->battle.outcome],
                playing->battle.round, playing->battle.actions);
    }
    script_observe(plan->party.pack, NULL, NULL);
    buffer_free(&narrator->traces);
    buffer_free(&narrator->traced);
    buffer_free(&narrator->out);
    free(narrator);
}
