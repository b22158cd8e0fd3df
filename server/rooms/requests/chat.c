/* Talking, and catching up on what was said. */
#include "server/rooms/runtime/history.h"
#include "server/rooms/runtime/members.h"
#include "server/rooms/runtime/spending.h"

static void take_chat(room *room, session *speaker)
{
    if (spending_take_chat(speaker)) {
        session_refuse(speaker, ERROR_RATE_LIMITED);
        return;
    }
    span message = history_add_chat(room, speaker->seat, members_name_of(speaker),
                                    speaker->request.as.room_chat.text);
    /* Nobody is dropped for others' chat: those who are behind can find it in the history. */
    for (session *member = room->members.list; member; member = member->next_member)
        if (member != speaker && !session_is_behind(member))
            room->hub->world.send(member->peer, &message, 1);
    session_begin_ok(speaker);
    session_send_reply(speaker, &message);
}

const route room_chat_route = {.answer = take_chat};

static void send_history(room *room, session *asker)
{
    history_write(session_begin_ok(asker), room, asker);
    session_send_reply(asker, NULL);
}

const route room_history_route = {.answer = send_history};
