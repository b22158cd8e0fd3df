#include "server/rooms/history.h"

#include <stdio.h>

#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "server/rooms/members.h"
#include "server/rooms/past.h"
#include "server/rooms/spending.h"

enum { KEPT_CHAT = 50, KEPT_BLURBS = 30, KEPT_NEWS = 20 };
enum { SPARE_BLURBS = 10 }; /* so that the log is not moved for every line */

typedef struct news_item {
    news_kind kind;
    int seat;
    int64_t chat_before; /* how many lines had been said */
    char name[PLAYER_NAME_SIZE];
} news_item;

static const struct {
    const char *word, *before, *after;
} news_rows[] = {
#define AS_ROW(constant, word, before, after) {word, before, after},
    NEWS_KINDS(AS_ROW)
#undef AS_ROW
};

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

void news_add(room *room, news_kind kind, int seat, const char *name)
{
    news_item item = {.kind = kind, .seat = seat};
    snprintf(item.name, sizeof item.name, "%s", name);
    buffer_add(&room->fresh_news, &item, sizeof item);
}

static void write_news(buffer *out, const news_item *item)
{
    json_word(out, "kind", news_rows[item->kind].word);
    json_int(out, "seat", item->seat);
    json_string(out, "name", item->name);
    size_t text = json_begin_plain_text(out, "text");
    buffer_add_format(out, "%s%s%s", news_rows[item->kind].before, item->name,
                      news_rows[item->kind].after);
    json_end_plain_text(out, text);
}

static buffer *begin_message(room *room, const char *type)
{
    buffer *out = &room->hub->message;
    out->length = 0;
    json_object(out, NULL);
    json_word(out, "type", type);
    return out;
}

static void tell_news(room *room, news_item *item)
{
    buffer *out = begin_message(room, "news");
    write_news(out, item);
    json_end_document(out);
    span message = buffer_span(out);
    for (session *member = room->members; member; member = member->next_member)
        if (member->wants_news)
            room->hub->world.send(member->peer, &message, 1);
    item->chat_before = room->chat_lines_said;
    if (room->news.length == KEPT_NEWS * sizeof *item)
        buffer_drop_front(&room->news, sizeof *item);
    buffer_add(&room->news, item, sizeof *item);
}

span history_blurbs(room *room, event_list events)
{
    buffer *out = &room->hub->blurbs;
    out->length = 0;
    for (size_t i = events.count > KEPT_BLURBS ? events.count - KEPT_BLURBS : 0; i < events.count;
         i++) {
        size_t blurb = json_begin_plain_text(out, NULL);
        add_blurb(out, &room->state.battle, &room->state.names, &events.first[i]);
        json_end_plain_text(out, blurb);
        buffer_add_char(out, '\n');
    }
    return buffer_span(out);
}

void history_publish(room *room, span blurbs)
{
    for (size_t at = 0; at < room->fresh_news.length; at += sizeof(news_item))
        tell_news(room, (news_item *)(void *)(room->fresh_news.data + at));
    buffer_free(&room->fresh_news);

    buffer_add(&room->log.text, blurbs.data, blurbs.length);
    for (; blurbs.length; blurbs = lines_after(blurbs, 1))
        room->log.count++;
    if (room->log.count > KEPT_BLURBS + SPARE_BLURBS)
        keep_last(&room->log, KEPT_BLURBS);
}

void history_free(room *room)
{
    buffer *buffers[] = {&room->chat.text, &room->log.text, &room->news, &room->fresh_news};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
}

static void write_chat(buffer *out, const session *speaker)
{
    json_int(out, "seat", speaker->seat);
    json_string(out, "name", members_name_of(speaker));
    json_string(out, "text", speaker->request.text);
}

void take_chat(room *room, session *speaker)
{
    if (spending_take_chat(speaker)) {
        session_refuse(speaker, ERROR_RATE_LIMITED);
        return;
    }
    json_object(&room->chat.text, NULL);
    write_chat(&room->chat.text, speaker);
    json_end_object(&room->chat.text);
    buffer_add_char(&room->chat.text, '\n');
    room->chat.count++;
    keep_last(&room->chat, KEPT_CHAT);
    room->chat_lines_said++;

    buffer *out = begin_message(room, "chat");
    write_chat(out, speaker);
    json_end_document(out);
    span message = buffer_span(out);
    /* Nobody is dropped for others' chat: those who are behind can find it in the history. */
    for (session *member = room->members; member; member = member->next_member)
        if (member != speaker && !session_is_behind(member))
            room->hub->world.send(member->peer, &message, 1);
    session_begin_ok(speaker);
    session_send_reply(speaker, &message);
}

void send_history(room *room, session *asker)
{
    enum { NEWS_MAX_BYTES = KEPT_NEWS * (4 * PLAYER_NAME_SIZE + 128) };
    buffer *reply = session_begin_ok(asker);
    past_write_json(reply, room, MESSAGE_MAX_BYTES - NEWS_MAX_BYTES);
    keep_last(&room->log, KEPT_BLURBS);
    write_lines(reply, "log", &room->log, MESSAGE_MAX_BYTES - NEWS_MAX_BYTES);
    int64_t left_out = room->chat_lines_said -
                       write_lines(reply, "chat", &room->chat, MESSAGE_MAX_BYTES - NEWS_MAX_BYTES);
    json_list(reply, "news");
    for (size_t at = 0; at < room->news.length; at += sizeof(news_item)) {
        const news_item *item = (const news_item *)(void *)(room->news.data + at);
        json_object(reply, NULL);
        write_news(reply, item);
        json_int(reply, "after", item->chat_before > left_out ? item->chat_before - left_out : 0);
        json_end_object(reply);
    }
    json_end_list(reply);
    session_send_reply(asker, NULL);
}
