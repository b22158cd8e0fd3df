#include "server/rooms/state/seat.h"

#include <string.h>

bool seat_opens_to_token(const seat *seat, const token_hash *token)
{
    bool opens = hashes_match(token, &seat->token);
    for (int i = 0; i < seat->device_count; i++)
        opens |= hashes_match(token, &seat->devices[i].token);
    return opens;
}

int seat_find_device(const seat *seat, const token_hash *key)
{
    for (int i = 0; i < seat->device_count; i++)
        if (hashes_match(key, &seat->devices[i].key))
            return i;
    return NOBODY;
}

void seat_add_device(seat *seat, const token_hash *key)
{
    if (!hash_is_set(key))
        return;
    if (seat->device_count == SEAT_MAX_DEVICES)
        memmove(seat->devices, seat->devices + 1, (size_t)--seat->device_count * sizeof(device));
    seat->devices[seat->device_count++] = (device){.key = *key};
}

void seat_set_token(seat *seat, token_hash token)
{
    seat->token = token;
    seat->device_count = 0;
}

identity seat_identity(const seat *seat)
{
    identity who = {.address = seat->address};
    if (seat->device_count)
        who.key = seat->devices[seat->device_count - 1].key;
    return who;
}
