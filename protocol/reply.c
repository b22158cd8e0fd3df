#include "protocol/reply.h"

#include "common/text/json_write.h"
#include "protocol/dump_journey.h"
#include "protocol/limits.h"

enum { HELLO_MAX_POWERLEVELS = 1000, HELLO_MAX_LIST_BYTES = 16000 };

static void add_id(buffer *out, const request_id *id)
{
    if (id->text)
        json_string(out, "id", id->text->valuestring);
    else if (id->number[0])
        json_raw(out, "id", id->number, strlen(id->number));
}

void reply_ok(buffer *out, const request_id *id)
{
    buffer_add_text(out, "{\"type\":\"ok\",");
    add_id(out, id);
}

void reply_error(buffer *out, const request_id *id, error_code code, const char *message)
{
    buffer_add_text(out, "{\"type\":\"error\",");
    add_id(out, id);
    json_string(out, "code", error_name(code));
    json_string(out, "message", message && *message ? message : error_message(code));
}

static void add_hero(buffer *out, const pack *pack, const creature_def *hero, bool in_full)
{
    json_object(out, NULL);
    json_string(out, "name", hero->name);
    json_string(out, "description", in_full ? hero->description : "");
    json_list(out, "spells");
    for (int i = 0; in_full && i < hero->spell_count; i++)
        if (hero->spells[i].level <= hero->level)
            json_string(out, NULL, pack->spells[hero->spells[i].spell].name);
    json_end_list(out);
    json_end_object(out);
}

/* False if the message filled up before the last hero. */
static bool add_heroes(buffer *out, const pack *pack, bool in_full)
{
    bool all_fit = true;
    json_list(out, "heroes");
    for (int i = 0; all_fit && i < pack->heroes.count; i++) {
        size_t before = out->length;
        add_hero(out, pack, &pack->creatures[pack->heroes.entries[i]], in_full);
        all_fit = out->length + sizeof "]}" <= MESSAGE_MAX_BYTES;
        if (!all_fit)
            out->length = before;
    }
    json_end_list(out);
    return all_fit;
}

void reply_add_offer(buffer *out, const pack *pack)
{
    json_string(out, "pack", pack->name);
    json_list(out, "powerlevels");
    for (uint32_t i = 0; i < pack->powerlevel_count && i < HELLO_MAX_POWERLEVELS; i++)
        json_int(out, NULL, pack->powerlevels[i]);
    json_end_list(out);
    dump_journey_list(out, pack, out->length + HELLO_MAX_LIST_BYTES);
    dump_encounter_list(out, pack, out->length + HELLO_MAX_LIST_BYTES);
    size_t before = out->length;
    if (!add_heroes(out, pack, true)) {
        out->length = before;
        add_heroes(out, pack, false);
    }
}
