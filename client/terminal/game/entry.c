#include "client/terminal/game/entry.h"

#include <sodium.h>
#include <stdio.h>
#include <strings.h>

#include "common/text/json_write.h"
#include "common/text/utf8.h"

enum { KEY_BYTES = 16 };

/* One server has several spellings: raw TCP, and the invite link's WebSocket. */
static bool is_on_this_server(const game *game, const saved_seat *seat)
{
    if (saved_is_private(seat) || game->session.private)
        return saved_is_private(seat) && game->session.private;
    link_address saved;
    const link_address *home = &game->session.home;
    return !link_address_parse(&saved, seat->server) && strcmp(saved.host, home->host) == 0 &&
           saved.port == home->port && strcmp(saved.prefix, home->prefix) == 0 &&
           saved.tls == home->tls;
}

bool entry_can_continue(const game *game, const saved_seat *seat)
{
    if (saved_is_private(seat))
        return game->private.stores && !game->settings->address;
    return !game->settings->address || is_on_this_server(game, seat);
}

bool entry_is_pending(const game *game)
{
    return game->entry.waits || game->session.token.length || game_awaits(game, "room.create") ||
           game_awaits(game, "room.join") || game_awaits(game, "room.quickjoin");
}

static bool could_displace_another_window(const game *game)
{
    for (int i = 0; i < game->saved.count; i++) {
        const saved_seat *seat = &game->saved.seats[i];
        /* The room may have numbered the name. */
        bool is_namesake = strncasecmp(seat->name, text_of(&game->name), game->name.length) == 0;
        if (seat->in_use && is_namesake && is_on_this_server(game, seat) &&
            (game->entry.way == ENTRY_QUICK || strcasecmp(seat->room, game->entry.room) == 0))
            return true;
    }
    return false;
}

/* Each server gets a key of its own, which is useless at any other. So does each name, so that two
 * people can share an account. */
static void make_key(game *game)
{
    const char *secret = could_displace_another_window(game) ? "" : saved_secret(&game->saved);
    const link_address *home = &game->session.home;
    buffer source = {0};
    buffer_add_format(&source, "%s %s %d %s ", *secret ? secret : game->session.instance,
                      home->host, home->port, home->prefix);
    name_fold(&source, text_of(&game->name));
    uint8_t key[KEY_BYTES];
    crypto_generichash(key, sizeof key, (const uint8_t *)source.data, source.length, NULL, 0);
    sodium_bin2hex(game->session.key, sizeof game->session.key, key, sizeof key);
    buffer_free(&source);
}

static void add_identity(const game *game, buffer *fields)
{
    json_string(fields, "name", text_of(&game->name));
    json_string(fields, "key", game->session.key);
}

void entry_add_spectator(game *game, buffer *fields)
{
    add_identity(game, fields);
    json_string(fields, "room", game->entry.room);
    json_bool(fields, "spectate", true);
}

static void send_entry(game *game)
{
    const room_entry *entry = &game->entry;
    buffer fields = {0};
    game->entry.chose_name = true;
    if (entry->spectate) {
        entry_add_spectator(game, &fields);
        game_send(game, "room.join", &fields);
        return;
    }
    add_identity(game, &fields);
    if (game->hero.length)
        json_string(&fields, "hero", text_of(&game->hero));
    if (entry->way == ENTRY_JOIN) {
        json_string(&fields, "room", entry->room);
        game_send(game, "room.join", &fields);
        return;
    }
    if (game->password.length)
        json_string(&fields, "password", text_of(&game->password));
    if (*game->settings->language)
        json_string(&fields, "language", game->settings->language);
    if (entry->way == ENTRY_CREATE)
        json_bool(&fields, "public", entry->public);
    if (entry->way == ENTRY_CREATE && game->settings->turn_seconds >= 0)
        json_int(&fields, "turnseconds", game->settings->turn_seconds);
    game_send(game, entry->way == ENTRY_CREATE ? "room.create" : "room.quickjoin", &fields);
}

static const saved_seat *find_saved(const game *game)
{
    for (int i = 0; i < game->saved.count; i++) {
        const saved_seat *seat = &game->saved.seats[i];
        bool is_mine = !*game->settings->name || name_equals(seat->name, text_of(&game->name));
        if (is_mine && !seat->in_use && !seat->spectator && is_on_this_server(game, seat) &&
            strcasecmp(seat->room, game->entry.room) == 0)
            return seat;
    }
    return NULL;
}

void entry_attempt(game *game)
{
    room_entry *entry = &game->entry;
    /* Only the greeting tells whether the server has sent us on to https. */
    entry->waits = entry->way && !game->hello;
    if (entry->waits || !entry->way)
        return;
    const saved_seat *saved = entry->way == ENTRY_JOIN && !entry->spectate && !entry->tried_saved
                                  ? find_saved(game)
                                  : NULL;
    entry->tried_saved = true;
    make_key(game);
    if (saved || entry->way == ENTRY_RESUME) {
        session_resume(&game->session, entry->room, saved ? saved->token : entry->token);
    } else if (entry->asks_name) {
        entry->asks_name = false;
        game_ask(game, "Your name", "enter", text_of(&game->name));
    } else {
        send_entry(game);
    }
}

void entry_begin(game *game, room_entry entry)
{
    game->entry = entry;
    game->menu = MENU_MAIN;
    saved_load(&game->saved);
    entry_attempt(game);
}

void entry_follow_link(game *game, const link_address *link, bool spectate, bool is_goal)
{
    game_connect(game, link);
    bool resumes = *link->token && !spectate;
    room_entry entry = {.way = resumes ? ENTRY_RESUME : ENTRY_JOIN,
                        .spectate = spectate,
                        .is_goal = is_goal,
                        .asks_name = is_goal && game->full_screen && !*game->settings->name};
    memcpy(entry.room, link->room, sizeof entry.room);
    memcpy(entry.token, link->token, sizeof entry.token);
    if (*entry.room)
        entry_begin(game, entry);
}

void entry_continue(game *game, const saved_seat *seat)
{
    link_address address;
    if (!saved_is_private(seat) && link_address_parse(&address, seat->server)) {
        game_notice(game, "The saved address \"%s\" cannot be read.", seat->server);
        return;
    }
    if (!game->settings->address)
        game_connect(game, saved_is_private(seat) ? NULL : &address);
    room_entry entry = {.way = seat->spectator ? ENTRY_JOIN : ENTRY_RESUME,
                        .spectate = seat->spectator};
    snprintf(entry.room, sizeof entry.room, "%s", seat->room);
    snprintf(entry.token, sizeof entry.token, "%s", seat->token);
    if (seat->spectator)
        text_set(&game->name, seat->name);
    entry_begin(game, entry);
}

static void add_friends(const game *game, buffer *out)
{
    FOR_EACH_IN (seat, game_room(game), "seats") {
        if (seat != game_own_seat(game) && !dump_is_bot(seat))
            buffer_add_format(out, "%s%s", out->length ? ", " : "", json_get_text(seat, "name"));
    }
}

void entry_save_seat(game *game)
{
    if (!game->seated || !game_is_kept(game))
        return;
    if (game_is_match(game) && *json_get_text(game_battle(game), "outcome")) {
        if (saved_find(&game->saved, text_of(&game->session.token)))
            saved_forget(&game->saved, text_of(&game->session.token));
        return;
    }
    char server[LINK_ADDRESS_BYTES];
    game_server_name(game, server);
    const cJSON *own = game_own_seat(game);
    buffer friends = {0}, summary = {0};
    add_friends(game, &friends);
    saved_seat seat = {.server = server,
                       .room = text_of(&game->session.room),
                       .token = text_of(&game->session.token),
                       .name = own ? json_get_text(own, "name") : text_of(&game->name),
                       .hero = json_get_text(own, "hero"),
                       .friends = buffer_text(&friends),
                       .last_replay = text_of(&game->last_replay),
                       .level = dump_int(own, "level", 0),
                       .spectator = game->seat < 0,
                       .is_match = game_is_match(game),
                       .return_url = json_get_text(game_room(game), "returnurl")};
    buffer_add_format(&summary, "%s %s %d %s %s", seat.token, seat.hero, seat.level, seat.friends,
                      seat.last_replay);
    if (strcmp(buffer_text(&summary), text_of(&game->saved_summary)) != 0) {
        bool chose_name = !game->saved_summary.length && game->entry.chose_name;
        const char *problem =
            saved_remember(&game->saved, &seat, chose_name ? text_of(&game->name) : NULL);
        if (problem && !game->saved_summary.length)
            game_notice(game, "%s", problem);
        text_set(&game->saved_summary, summary.data);
    }
    buffer_free(&friends);
    buffer_free(&summary);
}
