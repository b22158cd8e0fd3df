#include "server/rooms/directory/listing.h"

#include "common/text/binary.h"
#include "common/text/json_write.h"

enum { LISTING_FORMAT = 1 };

listing listing_of(const char *code, const room_state *state)
{
    listing listing = {.players = state_count_players(state),
                       .level = state->party.heroes[state->host].level,
                       .fighting = state_is_fighting(state),
                       .locked = state->locked || state->is_match,
                       .is_match = state->is_match};
    listing.open = listing.players < PARTY_SEATS && !listing.locked;
    listing.finished = state->is_match && state->battles && !listing.fighting;
    memcpy(listing.code, code, sizeof listing.code);
    memcpy(listing.host, state->seats[state->host].name, sizeof listing.host);
    return listing;
}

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
    *listing = (struct listing){0};
    binary_get_int(&in, LISTING_FORMAT, LISTING_FORMAT);
    binary_get_text(&in, listing->code, sizeof listing->code);
    binary_get_text(&in, listing->host, sizeof listing->host);
    listing->players = (int)binary_get_int(&in, 0, INT16_MAX);
    listing->level = (int)binary_get_int(&in, 0, INT32_MAX);
    listing->open = binary_get_int(&in, 0, 1);
    listing->fighting = binary_get_int(&in, 0, 1);
    listing->locked = in.rest.length && binary_get_int(&in, 0, 1); /* an older node leaves it out */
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
    json_bool(out, "match", listing->is_match);
    json_bool(out, "finished", listing->finished);
    json_word(out, "phase", listing->fighting ? "battle" : "lobby");
    json_int(out, "level", listing->level);
    json_string(out, "address", address);
    json_end_object(out);
}
