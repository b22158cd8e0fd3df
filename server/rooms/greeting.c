#include "server/rooms/greeting.h"

#include "common/text/json_write.h"
#include "protocol/reply.h"

void answer_ping(session *session)
{
    session_begin_ok(session);
    session_send_reply(session, NULL);
}

void answer_hello(session *session)
{
    const request *request = &session->request;
    if (request->sets_patches)
        session->wants_patches = request->patches;
    if (request->sets_news)
        session->wants_news = request->news;
    if (request->instance)
        session->instance = hash_token(request->instance);

    buffer *reply = session_begin_ok(session);
    json_int(reply, "protocol", PROTOCOL_VERSION);
    json_string(reply, "version", ONCEMORE_VERSION);
    json_bool(reply, "password", session->hub->config.password != NULL);
    json_bool(reply, "patches", session->wants_patches);
    reply_add_offer(reply, session->hub->pack);
    session_send_reply(session, NULL);
}

void describe_pack(room *room, session *session)
{
    const pack *pack = room->state.party.pack;
    buffer *reply = session_begin_ok(session);
    json_hex(reply, "hash", pack->hash, PACK_HASH_BYTES);
    json_bool(reply, "current", pack == room->hub->pack);
    reply_add_offer(reply, pack);
    session_send_reply(session, NULL);
}
