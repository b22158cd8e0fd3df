#include "tests/rooms/guest.h"

#include <stdio.h>

#include "client/link/apply_patch.h"
#include "server/rooms/runtime/room.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

/* The result must be the dump that the others are being sent. */
static const char *take_patch(guest *guest)
{
    player *seen = &guest->seen;
    assert_int_equal(json_get_int(seen->message, "base", -1), seen->seq);
    cJSON *patched = cJSON_DetachItemFromObject(seen->state_message, "state");
    assert_true(link_apply_patch(patched, json_get(seen->message, "patch")));
    const room *room = guest->peer->session->room;
    const char *type = player_take(seen, kept_state_message(room->output.kept_state));
    assert_int_equal(json_get_int(seen->message, "seq", -1), seen->seq);
    assert_true(cJSON_Compare(patched, json_get(seen->state_message, "state"), true));
    cJSON_Delete(patched);
    guest->patches++;
    return type;
}

static void take(fake_peer *peer, span text)
{
    guest *guest = peer->owner;
    const char *type = player_take(&guest->seen, text);
    if (strcmp(type, "patch") == 0)
        type = take_patch(guest);
    if (strcmp(type, "state") == 0 && guest->on_state)
        guest->on_state(guest);
    if (strcmp(type, "ok") != 0 && strcmp(type, "error") != 0) {
        if (strcmp(type, "state") != 0)
            buffer_add(&guest->pushed, text.data, text.length);
        return;
    }
    assert_true(guest->awaits_reply);
    assert_int_equal(json_get_int(guest->seen.message, "id", 0), guest->last_id);
    guest->awaits_reply = false;
    if (guest->on_reply)
        guest->on_reply(guest);
}

void guest_init(guest *guest, fake_world *world, int peer)
{
    *guest = (struct guest){.world = world, .peer = &world->peers[peer]};
    guest->peer->take = take;
    guest->peer->owner = guest;
}

void guest_free(guest *guest)
{
    player_close(&guest->seen);
    buffer_free(&guest->pushed);
}

void guest_connect(guest *guest)
{
    guest->pushed.length = 0;
    guest->awaits_reply = false;
    world_connect(guest->world, guest->peer);
}

__attribute__((format(printf, 2, 0))) static void send_members(guest *guest, const char *format,
                                                               va_list arguments)
{
    char members[1024];
    vsnprintf(members, sizeof members, format, arguments);
    buffer request = {0};
    buffer_add_format(&request, "{\"id\":%d,", ++guest->last_id);
    add_with_quotes(&request, members);
    buffer_add_char(&request, '}');
    guest->awaits_reply = true;
    world_deliver(guest->peer, buffer_span(&request));
    buffer_free(&request);
}

void guest_send(guest *guest, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_members(guest, format, arguments);
    va_end(arguments);
}

const char *guest_try(guest *guest, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_members(guest, format, arguments);
    va_end(arguments);
    world_finish_jobs(guest->world);
    return guest_reply_code(guest);
}

const char *guest_reply_code(const guest *guest)
{
    assert_false(guest->awaits_reply);
    return json_get_text(guest->seen.message, "code");
}
