#include "protocol/turns.h"

#include "common/text/json_write.h"
#include "protocol/dump_parts.h"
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

static void write_damage(buffer *out, const pack *pack, const combat_event *event)
{
    json_word(out, "element", element_name(pack, event->element));
    json_word(out, "attribute", attribute_name(event->attribute));
    json_int(out, "damage", event->amount);
    json_int(out, "left", event->left);
    json_bool(out, "weak", event->weak);
    json_bool(out, "down", event->down);
    json_bool(out, "repelled", event->repelled);
    json_bool(out, "drained", event->drained);
    json_bool(out, "secondary", event->secondary);
}

static void write_particulars(buffer *out, const battle *battle, const combat_event *event)
{
    switch (event->kind) {
    case EVENT_DAMAGE:
        write_damage(out, battle->pack, event);
        break;
    case EVENT_STATUS:
        json_string(out, "status", event_source_name(battle->pack, event->status));
        json_word(out, "change", change_words[event->change]);
        break;
    case EVENT_OVERLOAD:
        json_word(out, "element", element_name(battle->pack, event->element));
        break;
    case EVENT_REVIVED:
        json_int(out, "left", event->left);
        break;
    case EVENT_DICE:
        json_int(out, "gained", event->amount);
        json_int(out, "stacks", event->left);
        break;
    case EVENT_BATON:
        json_milli(out, "bonus", event->amount);
        break;
    case EVENT_ALL_OUT:
        write_participant_set(out, "heroes", (participant_set)event->amount);
        break;
    case EVENT_SAY:
        json_string(out, "text", event->text);
        break;
    case EVENT_SUMMONED:
        json_string(out, "creature", target_creature_name(battle, event));
        break;
    case EVENT_TRANSFORMED:
        json_string(out, "creature", event_source_name(battle->pack, event->status));
        json_string(out, "from", target_creature_name(battle, event));
        json_int(out, "left", event->left);
        json_int(out, "maxhp", event->amount);
        break;
    case EVENT_LOOT:
        json_string(out, "item", event_source_name(battle->pack, event->status));
        break;
    default:
        break;
    }
}

static void write_action(buffer *out, const battle *battle, const seat_names *names,
                         const combat_event *event, buffer *blurbs)
{
    json_object(out, NULL);
    json_word(out, "kind", event_words[event->kind]);
    json_int(out, "caster", event->caster);
    json_int(out, "target", event->target);
    json_string(out, "name", event_source_name(battle->pack, event->source));
    size_t blurb = json_begin_plain_text(out, "blurb");
    add_blurb(out, battle, names, event);
    json_end_plain_text(out, blurb);
    if (blurbs) {
        buffer_add(blurbs, out->data + blurb - 1, out->length - blurb + 1);
        buffer_add_char(blurbs, '\n');
    }

    write_particulars(out, battle, event);
    if (event->has_report)
        write_report(out, &event->report);
    json_end_object(out);
}

static void keep_first_lines(buffer *text, size_t count)
{
    const char *end = buffer_text(text);
    for (; count; count--)
        end = strchr(end, '\n') + 1;
    text->length = (size_t)(end - text->data);
}

size_t write_turns(buffer *out, const battle *battle, const seat_names *names, event_list events,
                   size_t max_length, buffer *blurbs)
{
    /* Turns never resemble the last ones, so a patch takes them as one value. */
    json_key(out, "turns");
    json_outline *outline = out->outline;
    out->outline = NULL;
    json_list(out, NULL);
    size_t written = 0;
    for (bool fits = true; fits && written < events.count;) {
        size_t shot_start = out->length, next = written;
        json_list(out, NULL);
        do {
            size_t action_start = out->length;
            write_action(out, battle, names, &events.first[next], blurbs);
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
    out->outline = outline;
    if (blurbs && written < events.count)
        keep_first_lines(blurbs, written);
    return written;
}
