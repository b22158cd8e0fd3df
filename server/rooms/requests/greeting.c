/* What the server and a room offer, and what a client wants of them. */
#include "common/text/json_write.h"
#include "protocol/reply.h"
#include "server/rooms/runtime/broadcast.h"

static void answer_ping(session *session)
{
    session_begin_ok(session);
    session_send_reply(session, NULL);
}

const route ping_route = {.begin = answer_ping};

static void write_looks(buffer *out, const pack *pack)
{
    json_string(out, "title", pack->looks.title ? pack->looks.title : "Oncemore");
    json_string(out, "tagline", pack->looks.tagline ? pack->looks.tagline : "");
    json_string(out, "language", pack->looks.language);
    json_list(out, "languages");
    for (size_t i = 0; i < pack->looks.language_count; i++)
        json_string(out, NULL, pack->looks.languages[i]);
    json_end_list(out);
}

static void answer_hello(session *session)
{
    const hello_request *request = &session->request.as.hello;
    const rooms *hub = session->hub;
    if (request->has_patches)
        session->wants_patches = request->patches;
    if (request->has_news)
        session->wants_news = request->news;
    if (request->instance)
        session->instance = hash_token(request->instance);

    buffer *reply = session_begin_ok(session);
    json_int(reply, "protocol", PROTOCOL_VERSION);
    json_string(reply, "version", ONCEMORE_VERSION);
    json_bool(reply, "password", hub->config.password != NULL);
    json_bool(reply, "patches", session->wants_patches);
    json_bool(reply, "watch", hub->config.watch);
    write_looks(reply, hub->pack);
    reply_add_offer(reply, hub->pack);
    session_send_reply(session, NULL);
}

const route hello_route = {.begin = answer_hello};

static void describe_pack(room *room, session *session)
{
    const pack *pack = room->state.party.pack;
    buffer *reply = session_begin_ok(session);
    json_hex(reply, "hash", pack->hash, PACK_HASH_BYTES);
    json_bool(reply, "current", packs_are_equal(pack, room->hub->pack));
    reply_add_offer(reply, pack);
    session_send_reply(session, NULL);
}

const route room_pack_route = {.answer = describe_pack};

const route state_get_route = {.answer = room_send_state};
