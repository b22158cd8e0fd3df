/* What both interfaces share: the session, the latest dump, the log and which menu is open. */
#ifndef ONCEMORE_TERMINAL_GAME_H
#define ONCEMORE_TERMINAL_GAME_H

#include "client/terminal/game/download.h"
#include "client/terminal/game/playback.h"
#include "client/terminal/game/saved.h"
#include "client/terminal/game/session.h"

typedef enum menu_kind {
    MENU_MAIN, /* the title's, the lobby's, the vote's or the turn's, whichever applies */
    MENU_SOLO,
    MENU_SAVED,
    MENU_FORGET,
    MENU_ROOMS,
    MENU_HEROES,
    MENU_BOT,
    MENU_POWERLEVELS,
    MENU_JOURNEYS,
    MENU_DIFFICULTY,
    MENU_BAG,
    MENU_ROOM,
    MENU_PEOPLE,
    MENU_PERSON,
    MENU_KICK,
    MENU_BATTLES,
    MENU_LEAVE,
    MENU_TARGETS,
    MENU_INSPECT,
    MENU_SHARE,
    MENU_NOTE,
    MENU_CONFIRM,
    MENU_KIND_COUNT
} menu_kind;

/* A question whose answer completes a command. */
typedef struct prompt {
    const char *question; /* NULL when none is open */
    buffer command, fallback;
    bool secret;
} prompt;

/* What MENU_NOTE shows, and what MENU_CONFIRM asks before it runs `command`. */
typedef struct note {
    buffer title, text, command;
} note;

typedef enum entry_way {
    ENTRY_NONE,
    ENTRY_CREATE,
    ENTRY_QUICK,
    ENTRY_JOIN,
    ENTRY_RESUME
} entry_way;
typedef enum entry_sequel { THEN_NOTHING, THEN_BATTLE, THEN_JOURNEY } entry_sequel;

typedef struct room_entry {
    entry_way way;
    entry_sequel sequel; /* with three bots */
    char room[LINK_ROOM_BYTES], token[LINK_TOKEN_BYTES], key[33];
    bool spectate, public;
    bool is_goal; /* the command line asked for this room */
    bool asks_name, tried_saved;
    bool waits; /* for the greeting */
} room_entry;

/* The server's answers to hero.sheet for the open bag, by item; "" is the hero as it is. */
typedef struct sheets {
    cJSON *replies;
    cJSON *seat; /* as it was when they were given */
    buffer asked, wanted;
} sheets;

/* What the next reply to room.history has to tell the player. */
typedef enum catch_up { CAUGHT_UP, CATCH_UP_ON_GAP, CATCH_UP_ON_ALL } catch_up;

typedef struct game {
    const play_settings *settings;
    bool full_screen;
    bool is_scripted; /* nobody is typing: it asks nothing */
    private_server private;
    session session;
    saved_games saved;
    logbook logbook;
    playback playback;

    /* Whole messages, or NULL. */
    cJSON *hello, *state, *room_list, *pack, *spectators, *history;
    int64_t state_at_ms;
    int seat;    /* -1 for a spectator */
    bool seated; /* the server has confirmed the seat */
    int room_page;
    sheets sheets;
    download *download; /* or NULL */

    buffer name, hero, password;
    room_entry entry;
    buffer saved_summary;
    buffer last_replay; /* of the last battle whose end the player was told */
    catch_up catch_up;
    bool is_returning; /* so battles after `last_replay` were missed */
    buffer journey_told;
    bool offline, overdue;

    bool plays_auto; /* one automatic choice whenever the shots have caught up */
    int64_t auto_at_ms;
    int rolls_wanted;
    struct {
        int seat, stacks;
    } gift; /* wanted, unless `stacks` is 0 */

    menu_kind menu;
    int subject; /* the option, seat or journey that the menu is about; a spectator is -1 - id */
    prompt prompt;
    note note;
    buffer notice, last_chat, announcement;
    int64_t notice_at_ms, chat_at_ms, announced_at_ms;
    bool wants_help;

    bool finished;
    char failure[LINK_ERROR_BYTES]; /* why it finished, unless by choice */
} game;

void game_start(game *game, const play_settings *settings, bool full_screen);
void game_free(game *game);

/* Drops all that it holds of the room. */
void game_clear_room(game *game);

/* Changes to that server, or to the private one for NULL, unless it is there already. */
void game_connect(game *game, const link_address *address);

void game_notice(game *game, const char *format, ...) __attribute__((format(printf, 2, 3)));
void game_fail(game *game, const char *why);
void game_ask(game *game, const char *question, const char *command, const char *fallback);
void game_open(game *game, menu_kind menu, int subject);

/* Opens a page with that title, and gives its text to be filled. */
buffer *game_open_note(game *game, const char *title);

void game_send(game *game, const char *type, buffer *fields);
void game_send_int(game *game, const char *type, const char *key, int value);

/* An empty text is left out. */
void game_send_text(game *game, const char *type, const char *key, const char *text);

/* Sends a choice for the current turn. */
void game_act(game *game, buffer *fields);
void game_fill_with_bots(game *game);

/* The rest only read, and are in queries.c. */
bool game_awaits(const game *game, const char *type);

/* The server as the saved file names it. */
void game_server_name(const game *game, char name[LINK_ADDRESS_BYTES]);
bool game_is_kept(const game *game);
void game_add_site(const game *game, buffer *out);
void game_add_invite(const game *game, buffer *out);

/* The server's latest; NULL where there is none. */
const cJSON *game_room(const game *game);
const cJSON *game_battle(const game *game);
const cJSON *game_journey(const game *game);
const cJSON *game_own_seat(const game *game);
const cJSON *game_own_dice(const game *game);

/* The heroes, powerlevels and journeys on offer: the room's, or else the server's. */
const cJSON *game_offer(const game *game);

/* The open hero's options, and then their team moves. */
const cJSON *game_option(const game *game, int index);

/* The first option with that action and name (NULL for any), or -1. */
int game_find_option(const game *game, const char *action, const char *name);

/* The seat or spectator that `subject` stands for. */
const cJSON *game_person(const game *game, int subject);

/* The powerlevel of the next single battle, or -1. */
int game_powerlevel(const game *game);

bool game_in_battle(const game *game);
bool game_on_journey(const game *game);

/* The last battle was the last of a journey. */
bool game_ended_journey(const game *game);

bool game_is_match(const game *game);
bool game_is_host(const game *game);
bool game_is_own_turn(const game *game);
bool game_is_on_auto(const game *game);
bool game_wants_dice(const game *game);
int64_t game_room_clock_ms(const game *game);

/* Whole seconds to the deadline of the turn or the vote, or to a match's start; or -1. */
int game_seconds_left(const game *game);

#endif
