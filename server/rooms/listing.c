#include "server/rooms/listing.h"

#include "common/text/binary.h"
#include "common/text/json_write.h"

enum { LISTING_FORMAT = 1 };

void listing_write(buffer *out, const listing *listing)
{
    binary_put_int(out, LISTING_FORMAT);
    binary_put_text(out, listing->code);
    binary_put_text(out, listing->host);
    binary_put_int(out, listing->players);
    binary_put_int(out, listing->level);
    binary_put_int(out, listing->open);
    binary_put_int(out, listing->fighting);
    binary_put_int(out, listing->locked);
}

bool listing_read(span bytes, listing *listing)
{
    binary_reader in = {.rest = bytes};
    binary_get_int(&in, LISTING_FORMAT, LISTING_FORMAT);
    binary_get_text(&in, listing->code, sizeof listing->code);
    binary_get_text(&in, listing->host, sizeof listing->host);
    listing->players = (int)binary_get_int(&in, 0, INT16_MAX);
    listing->level = (int)binary_get_int(&in, 0, INT32_MAX);
    listing->open = binary_get_int(&in, 0, 1);
    listing->fighting = binary_get_int(&in, 0, 1);
    listing->locked = in.rest.length && binary_get_int(&in, 0, 1); /* release 1 leaves it out */
    return !in.failed;
}

void listing_write_json(buffer *out, const char *key, const listing *listing, const char *address)
{
    json_object(out, key);
    json_string(out, "code", listing->code);
    json_string(out, "host", listing->host);
    json_int(out, "players", listing->players);
    json_bool(out, "open", listing->open);
    json_bool(out, "locked", listing->locked);
    json_word(out, "phase", listing->fighting ? "battle" : "lobby");
    json_int(out, "level", listing->level);
    json_string(out, "address", address);
    json_end_object(out);
}
