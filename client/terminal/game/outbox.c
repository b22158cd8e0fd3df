#include "client/terminal/game/outbox.h"

#include <stdlib.h>
#include <utlist.h>

#include "client/terminal/text/text.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"

/* battle.act is here because its `turn` keeps it from acting twice, and joins for their key. */
static bool is_repeatable(const pending *request)
{
    return IS_ONE_OF(request->type, "battle.act", "room.create", "room.join", "room.quickjoin",
                     "room.list", "room.leave", "room.lock", "room.pause", "room.plan", "room.pack",
                     "room.history", "room.spectators", "hero.pick", "hero.auto", "hero.sheet",
                     "journey.vote", "room.command", "room.public", "room.language");
}

pending *outbox_add(outbox *outbox, const char *type, buffer *fields)
{
    pending *request = alloc_zeroed(1, sizeof *request);
    *request = (pending){.type = type, .id = ++outbox->last_id};
    json_object(&request->text, NULL);
    json_string(&request->text, "type", type);
    json_int(&request->text, "id", request->id);
    if (fields) {
        buffer_add(&request->text, fields->data, fields->length);
        buffer_free(fields);
    }
    json_end_document(&request->text);
    DL_APPEND(outbox->requests, request);
    outbox->count++;
    return request;
}

void outbox_remove(outbox *outbox, pending *request)
{
    DL_DELETE(outbox->requests, request);
    outbox->count--;
    buffer_free(&request->text);
    free(request);
}

bool outbox_has(const outbox *outbox, const char *type)
{
    const pending *request = outbox->requests;
    while (request && strcmp(request->type, type) != 0)
        request = request->next;
    return request;
}

pending *outbox_find(const outbox *outbox, int64_t id)
{
    pending *request = outbox->requests;
    while (request && !(request->sent && (id < 0 || request->id == id)))
        request = request->next;
    return request;
}

void outbox_flush(outbox *outbox, server_link *link, bool greetings_only)
{
    pending *request;
    DL_FOREACH (outbox->requests, request) {
        if (link && !request->sent && (!greetings_only || request->greeting)) {
            link_send(link, buffer_span(&request->text));
            request->sent = true;
            request->sent_at_ms = link_now_ms();
        }
    }
}

int outbox_rewind(outbox *outbox)
{
    int lost = 0;
    pending *request, *next;
    DL_FOREACH_SAFE (outbox->requests, request, next) {
        if (request->greeting || (request->sent && !is_repeatable(request))) {
            lost += !request->greeting;
            outbox_remove(outbox, request);
        } else if (request->sent) {
            request->sent = false;
            request->repeated = true;
        }
    }
    return lost;
}
