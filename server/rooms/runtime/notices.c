#include "server/rooms/runtime/notices.h"

#include <stdio.h>

#include "common/text/json_write.h"
#include "common/text/utf8.h"
#include "server/log/log.h"

enum { MAX_SCRIPT_LINES = 50 }; /* for one broadcast */

#define ANNOUNCEMENT_LIFE_US (INT64_C(3600) * 1000 * 1000)

void notice_keep(kept_notice *notice, span message)
{
    notice->message.length = 0;
    buffer_add(&notice->message, message.data, message.length);
    notice->number++;
}

static void deliver(session *session, const kept_notice *notice)
{
    span message = buffer_span(&notice->message);
    session->hub->world.send(session->peer, &message, 1);
}

void notices_catch_up(session *session)
{
    rooms *hub = session->hub;
    if (session->missed_announcement && session->missed_announcement == hub->announcement.number &&
        hub_now_us(hub) - hub->announced_us < ANNOUNCEMENT_LIFE_US)
        deliver(session, &hub->announcement);
    session->missed_announcement = 0;
}

void notices_tell_host(room *room)
{
    const kept_notice *report = &room->hub->pack_report;
    session *host = report->number ? room_player(room, room->state.host) : NULL;
    if (!host || host->pack_report_number == report->number)
        return;
    host->pack_report_number = report->number;
    deliver(host, report);
}

static void write_stack(buffer *out, const char *stack)
{
    json_list(out, "stack");
    while (*stack) {
        size_t length = strcspn(stack, "\n"), call = json_begin_plain_text(out, NULL);
        utf8_add_printable(out, stack, length);
        json_end_plain_text(out, call);
        stack += length + (stack[length] != '\0');
    }
    json_end_list(out);
}

static void add_script_line(room *room, const script_message *message)
{
    buffer *out = &room->changes.script_lines;
    if (room->changes.script_line_count++ >= MAX_SCRIPT_LINES)
        return;
    json_object(out, NULL);
    json_word(out, "type", "watch.script");
    json_word(out, "kind", message->is_failure ? "failure" : "print");
    json_string(out, "script", message->file);
    json_int(out, "line", message->line);
    json_string(out, "text", message->text);
    write_stack(out, message->stack);
    json_end_document(out);
    buffer_add_char(out, '\0');
}

void notices_hear_script(void *context, const pack *pack, const script_message *message)
{
    rooms *hub = context;
    char line[16];
    snprintf(line, sizeof line, "%d", message->line);
    if (!message->is_failure)
        LOG(LOG_DEBUG, "script_print", "pack", pack->name, "file", message->file, "line", line,
            "hook", message->hook, "text", message->text);
    if (!hub->config.watch)
        return;
    if (hub->scripted)
        add_script_line(hub->scripted, message);
    else if (!message->battle) /* what a file prints as it loads is for every host */
        for (room *room = hub->by_code; room; room = room->hh.next)
            add_script_line(room, message);
}

void notices_send_script_lines(room *room)
{
    buffer *lines = &room->changes.script_lines;
    const session *host = room_player(room, room->state.host);
    for (size_t at = 0; host && at < lines->length; at += strlen(lines->data + at) + 1)
        room->hub->world.send(host->peer, &(span){lines->data + at, strlen(lines->data + at)}, 1);
    buffer_free(lines);
    room->changes.script_line_count = 0;
}
