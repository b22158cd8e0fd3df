#include "server/rooms/runtime/news.h"

#include <stdio.h>

#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "protocol/dump_journey.h"

enum { KEPT_NEWS = 20 };

static const struct {
    const char *word, *sentence;
} kinds[] = {
    [NEWS_JOINED] = {"joined", TEXT("{name} joined.")},
    [NEWS_LEFT] = {"left", TEXT("{name} left for good.")},
    [NEWS_REMOVED] = {"removed", TEXT("The host removed {name}.")},
    [NEWS_HOST] = {"host", TEXT("{name} is now the host.")},
    [NEWS_RESEATED] = {"reseated", TEXT("There is a new link to the seat of {name}.")},
    [NEWS_TIMEOUT] = {"timeout", TEXT("Time ran out, so a bot played this turn for {name}.")},
    [NEWS_COVERED] = {"covered", TEXT("{name} is away, so a bot plays for them.")},
    [NEWS_COMMANDED] = {"commanded", TEXT("{other} now commands {name}.")},
    [NEWS_RELEASED] = {"released", TEXT("A bot plays {name} again.")},
    [NEWS_RECLAIMED] = {"reclaimed",
                        TEXT("{name} loses {other}, which belongs to a hero who has gone.")},
    [NEWS_VOTE] = {"vote", NULL},
    [NEWS_PUBLIC] = {"public", TEXT("{name} listed the room publicly.")},
    [NEWS_PRIVATE] = {"private", TEXT("{name} took the room off the public list.")},
    [NEWS_RESTARTED] = {"restarted", TEXT("{name} restarted the fight.")},
};

static void add_item(room *room, news_kind kind, int seat, const char *name, buffer *sentence)
{
    news_item item = {.kind = kind, .seat = seat, .size = sizeof item + sentence->length + 1};
    snprintf(item.name, sizeof item.name, "%s", name);
    buffer_add(&room->changes.news, &item, sizeof item);
    buffer_add(&room->changes.news, buffer_text(sentence), sentence->length + 1);
    buffer_free(sentence);
}

void news_add_named(room *room, news_kind kind, int seat, const char *name, const char *other)
{
    const room_state *state = &room->state;
    bool is_bot = seat != SPECTATOR && state->seats[seat].holder == SEAT_BOT;
    buffer bots_name = {0}, sentence = {0};
    if (is_bot)
        add_seat_name(&bots_name, room_language(room), name,
                      state->party.pack->creatures[state->party.heroes[seat].creature].name);
    const placeholder values[] = {{"name", is_bot ? buffer_text(&bots_name) : name, 0},
                                  {"other", other, 0}};
    add_sentence(&sentence, room_language(room), kinds[kind].sentence, values, COUNT_OF(values));
    buffer_free(&bots_name);
    add_item(room, kind, seat, name, &sentence);
}

void news_add(room *room, news_kind kind, int seat)
{
    news_add_named(room, kind, seat, room->state.seats[seat].name, "");
}

void news_add_vote(room *room)
{
    buffer sentence = {0};
    add_settlement(&sentence, room_language(room), &room->state.journey);
    add_item(room, NEWS_VOTE, NOBODY, "", &sentence);
}

static news_item item_at(const buffer *items, size_t at)
{
    news_item item;
    memcpy(&item, items->data + at, sizeof item);
    return item;
}

static void write_item(buffer *out, const news_item *item, const char *sentence)
{
    json_word(out, "kind", kinds[item->kind].word);
    json_int(out, "seat", item->seat);
    json_string(out, "name", item->name);
    json_string(out, "text", sentence);
    json_int(out, "line", item->line);
}

static void tell(room *room, const news_item *item, const char *sentence)
{
    buffer *out = &room->hub->message;
    out->length = 0;
    json_object(out, NULL);
    json_word(out, "type", "news");
    write_item(out, item, sentence);
    json_end_document(out);
    span message = buffer_span(out);
    for (session *member = room->members.list; member; member = member->next_member)
        if (member->wants_news)
            room->hub->world.send(member->peer, &message, 1);
}

/* As JSON an item takes less than twice its size here. */
static void forget_old_items(buffer *kept)
{
    int count = 0;
    for (size_t at = 0; at < kept->length; at += item_at(kept, at).size)
        count++;
    while (count-- > KEPT_NEWS || kept->length > NEWS_HISTORY_MAX_BYTES / 2)
        buffer_drop_front(kept, item_at(kept, 0).size);
}

void news_publish(room *room)
{
    buffer *fresh = &room->changes.news, *kept = &room->history.news;
    for (size_t at = 0; at < fresh->length; at += item_at(fresh, at).size) {
        news_item item = item_at(fresh, at);
        const char *sentence = fresh->data + at + sizeof item;
        item.chat_before = room->history.chat.total;
        item.line = ++room->history.last_line;
        tell(room, &item, sentence);
        buffer_add(kept, &item, sizeof item);
        buffer_add(kept, sentence, item.size - sizeof item);
        forget_old_items(kept);
    }
    buffer_free(fresh);
}

void news_write_history(buffer *out, const room *room, int64_t chat_left_out)
{
    const buffer *kept = &room->history.news;
    json_list(out, "news");
    for (size_t at = 0; at < kept->length; at += item_at(kept, at).size) {
        news_item item = item_at(kept, at);
        json_object(out, NULL);
        write_item(out, &item, kept->data + at + sizeof item);
        json_int(out, "after",
                 item.chat_before > chat_left_out ? item.chat_before - chat_left_out : 0);
        json_end_object(out);
    }
    json_end_list(out);
}
