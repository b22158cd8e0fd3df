#include "protocol/turns.h"

#include "common/text/json_write.h"
#include "protocol/words.h"

static void write_report(buffer *out, const attack_report *report)
{
    json_object(out, "report");
    json_int(out, "attempts", report->attempts);
    json_int(out, "hits", report->hits);
    json_int(out, "crits", report->crits);
    json_int(out, "dodged", report->dodged);
    json_int(out, "blocked", report->blocked);
    json_int(out, "resisted", report->resisted);
    json_int(out, "raw", report->raw);
    json_int(out, "aftercrit", report->after_crit);
    json_int(out, "statbonus", report->stat_bonus);
    json_milli(out, "multiplier", report->multiplier);
    json_int(out, "extra", report->extra);
    json_bool(out, "dual", report->dual);
    json_int(out, "stacks", report->stacks);
    json_end_object(out);
}

static void write_damage(buffer *out, const combat_event *event)
{
    json_word(out, "element", element_name(event->element));
    json_word(out, "attribute", event->attribute == ATTRIBUTE_SP ? "sp" : "hp");
    json_int(out, "damage", event->amount);
    json_int(out, "left", event->left);
    json_bool(out, "weak", event->weak);
    json_bool(out, "down", event->down);
    json_bool(out, "repelled", event->repelled);
    json_bool(out, "drained", event->drained);
    json_bool(out, "secondary", event->secondary);
}

static void write_action(buffer *out, const battle *battle, const seat_names *names,
                         const combat_event *event)
{
    json_object(out, NULL);
    json_word(out, "kind", event_words[event->kind]);
    json_int(out, "caster", event->caster);
    json_int(out, "target", event->target);
    json_string(out, "name", event_source_name(battle->pack, event->source));
    size_t blurb = json_begin_plain_text(out, "blurb");
    add_blurb(out, battle, names, event);
    json_end_plain_text(out, blurb);

    if (event->kind == EVENT_DAMAGE) {
        write_damage(out, event);
    } else if (event->kind == EVENT_STATUS) {
        json_string(out, "status", event_source_name(battle->pack, event->status));
        json_word(out, "change", change_words[event->change]);
    } else if (event->kind == EVENT_OVERLOAD) {
        json_word(out, "element", element_name(event->element));
    } else if (event->kind == EVENT_REVIVED) {
        json_int(out, "left", event->left);
    } else if (event->kind == EVENT_DICE) {
        json_int(out, "gained", event->amount);
        json_int(out, "stacks", event->left);
    }
    if (event->has_report)
        write_report(out, &event->report);
    json_end_object(out);
}

size_t write_turns(buffer *out, const battle *battle, const seat_names *names, event_list events,
                   size_t max_length)
{
    json_list(out, "turns");
    size_t written = 0;
    for (bool fits = true; fits && written < events.count;) {
        size_t shot_start = out->length, next = written;
        json_list(out, NULL);
        do {
            size_t action_start = out->length;
            write_action(out, battle, names, &events.first[next]);
            fits = out->length + sizeof "]]" <= max_length;
            if (fits)
                next++;
            else
                out->length = action_start;
        } while (fits && next < events.count && !events.first[next].opens_shot);
        if (fits || (written == 0 && next > 0)) {
            json_end_list(out);
            written = next;
        } else {
            out->length = shot_start;
        }
    }
    json_end_list(out);
    return written;
}
