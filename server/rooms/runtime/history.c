#include "server/rooms/runtime/history.h"

#include "common/text/json_write.h"
#include "server/rooms/runtime/news.h"
#include "server/rooms/state/battle_log.h"

enum { KEPT_CHAT = 50, KEPT_BLURBS = 30 };
enum { SPARE_BLURBS = 10 }; /* so that the log is not moved for every line */

/* Chat is not stored, but `seq` is, and grows between any two loads that had chat. So the numbers
 * of lines never repeat, and stay exact in JSON. */
void history_begin(room *room)
{
    room->history.last_line = (room->output.seq & UINT32_MAX) << 20;
}

/* Lines are JSON values, each followed by a comma and a newline. */
static span lines_after(span text, int skipped)
{
    for (; skipped > 0; skipped--) {
        size_t length =
            (size_t)((const char *)memchr(text.data, '\n', text.length) + 1 - text.data);
        text = (span){text.data + length, text.length - length};
    }
    return text;
}

static void keep_last(kept_lines *lines, int kept)
{
    if (lines->count <= kept)
        return;
    span rest = lines_after(buffer_span(&lines->text), lines->count - kept);
    buffer_drop_front(&lines->text, lines->text.length - rest.length);
    lines->count = kept;
}

/* The newest that fit within `max_length`; returns how many. */
static int write_lines(buffer *out, const char *key, const kept_lines *lines, size_t max_length)
{
    json_list(out, key);
    span rest = buffer_span(&lines->text);
    int count = lines->count;
    for (; count && out->length + rest.length > max_length; count--)
        rest = lines_after(rest, 1);
    for (span next; rest.length; rest = next) {
        next = lines_after(rest, 1);
        buffer_add(out, rest.data, rest.length - next.length - 1);
    }
    json_end_list(out);
    return count;
}

void history_add_blurbs(room *room, span blurbs)
{
    int count = 0;
    for (span rest = blurbs; rest.length; rest = lines_after(rest, 1))
        count++;
    /* Cut before they are added, since the log's buffer never shrinks. */
    if (count > KEPT_BLURBS) {
        blurbs = lines_after(blurbs, count - KEPT_BLURBS);
        count = KEPT_BLURBS;
    }
    kept_lines *log = &room->history.log;
    buffer_add(&log->text, blurbs.data, blurbs.length);
    log->count += count;
    log->total += count;
    if (log->count > KEPT_BLURBS + SPARE_BLURBS)
        keep_last(log, KEPT_BLURBS);
}

static void write_chat(buffer *out, int seat, const char *name, const char *text, int64_t line)
{
    json_int(out, "seat", seat);
    json_string(out, "name", name);
    json_string(out, "text", text);
    json_int(out, "line", line);
}

span history_add_chat(room *room, int seat, const char *name, const char *text)
{
    kept_lines *chat = &room->history.chat;
    int64_t line = ++room->history.last_line;
    json_object(&chat->text, NULL);
    write_chat(&chat->text, seat, name, text, line);
    json_end_object(&chat->text);
    buffer_add_char(&chat->text, '\n');
    chat->count++;
    chat->total++;
    keep_last(chat, KEPT_CHAT);

    buffer *out = &room->hub->message;
    out->length = 0;
    json_object(out, NULL);
    json_word(out, "type", "chat");
    write_chat(out, seat, name, text, line);
    json_end_document(out);
    return buffer_span(out);
}

void history_write(buffer *out, room *room, const session *asker)
{
    enum { MAX_LENGTH = MESSAGE_MAX_BYTES - NEWS_HISTORY_MAX_BYTES };
    room_history *history = &room->history;
    buffer *battles = &room->hub->message;
    battle_log_extend(battles, buffer_span(&room->stored.battle_log), &room->state);
    battle_log_write_json(out, buffer_span(battles), MAX_LENGTH);
    keep_last(&history->log, KEPT_BLURBS);
    int64_t logged = write_lines(out, "log", &history->log, MAX_LENGTH);
    int64_t seen = history->log.total - asker->blurbs_before;
    json_int(out, "seen", seen < logged ? seen : logged);
    int shown = write_lines(out, "chat", &history->chat, MAX_LENGTH);
    news_write_history(out, room, history->chat.total - shown);
}
