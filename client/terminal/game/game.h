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
    MENU_COMMAND,
    MENU_POWERLEVELS,
    MENU_ENCOUNTERS,
    MENU_JOURNEYS,
    MENU_DIFFICULTY,
    MENU_BAG,
    MENU_ROOM,
    MENU_PEOPLE,
    MENU_PERSON,
    MENU_KICK,
    MENU_BATTLES,
    MENU_LEAVE,
    MENU_SPELLS,
    MENU_ITEMS,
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
    bool is_confirmed;   /* while that command runs */
    bool shows_reclaims; /* the gear that a change of `subject`'s hero takes from others */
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
    char room[LINK_ROOM_BYTES], token[LINK_TOKEN_BYTES];
    bool spectate, public;
    bool is_goal; /* the command line asked for this room */
    bool asks_name, chose_name, tried_saved;
    bool waits; /* for the greeting */
} room_entry;

/* The server's answers to hero.sheet for the open bag, by item; "" is the hero as it is. */
typedef struct sheets {
    cJSON *replies;
    cJSON *seat; /* as it was when they were given */
    buffer asked, wanted;
} sheets;

typedef enum document_kind {
    DOCUMENT_CATALOG,
    DOCUMENT_LOCALE,
    DOCUMENT_SITE,
    DOCUMENT_KIND_COUNT
} document_kind;

typedef struct document {
    buffer path;
    download *download; /* NULL unless it is on its way */
    int64_t asked_at_ms;
    bool has_failed;
} document;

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
    cJSON *hello, *state, *room_list, *pack, *spectators, *history, *site;
    int64_t state_at_ms;
    int seat;    /* -1 for a spectator */
    bool seated; /* the server has confirmed the seat */
    int room_page;
    sheets sheets;
    document documents[DOCUMENT_KIND_COUNT];
    document replay; /* its path is the file to write */

    buffer name, hero, password;
    room_entry entry;
    buffer saved_summary;
    buffer last_replay; /* of the last battle whose end the player was told */
    catch_up catch_up;
    bool is_returning; /* so battles after `last_replay` were missed */
    buffer journey_told;
    bool offline, overdue;

    int64_t auto_at_ms;
    int rolls_wanted;
    struct {
        int seat, stacks;
    } gift; /* wanted, unless `stacks` is 0 */

    menu_kind menu;
    int subject; /* the option, seat or journey that the menu is about; a spectator is -1 - id */
    struct {
        buffer text;
        menu_kind menu; /* that it narrows */
    } search;
    prompt prompt;
    note note;
    buffer notice, last_chat, announcement;
    int64_t notice_at_ms, chat_at_ms, announced_at_ms;
    int64_t last_chat_line, last_announcement_time; /* as the server numbers them */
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

/* Paced Auto leaves each turn open, and this client plays it once the shots have caught up. */
void game_set_auto(game *game, bool on, bool paced);
void game_fill_with_bots(game *game);

/* Without a difficulty, on the one that the room suggests. */
void game_start_journey(game *game, const char *name, const char *difficulty);

/* The rest only read, and are in queries.c. */
bool game_awaits(const game *game, const char *type);

/* The server as the saved file names it. */
void game_server_name(const game *game, char name[LINK_ADDRESS_BYTES]);
bool game_is_kept(const game *game);

/* The pack's title; "" until the server has told it. */
const char *game_title(const game *game);

/* Whether the open menu is narrowed by a search, and whether that leaves this text in. */
bool game_is_searching(const game *game);
bool game_search_finds(const game *game, const char *text);

/* A large bag is listed by slot until a search narrows it. */
bool game_folds_bag(const game *game);
bool game_lists_item(const game *game, const cJSON *item);

/* The server's latest; NULL where there is none. */
const cJSON *game_room(const game *game);
const cJSON *game_battle(const game *game);
const cJSON *game_journey(const game *game);
const cJSON *game_own_seat(const game *game);

/* The seat whose Dice the player rolls, or -1: the open hero's if it is theirs and has any, and
 * else the first of theirs that has. */
int game_dice_seat(const game *game);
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

/* The player's own seat, or one that they command. */
bool game_plays_seat(const game *game, int seat);
bool game_commands_any(const game *game);

/* Whose gear the player may change, once the room allows it. */
bool game_may_dress(const game *game, const cJSON *seat);

/* The hero or foe whose turn is open, or NULL. */
const cJSON *game_open_fighter(const game *game);
bool game_is_own_turn(const game *game);

/* Paced Auto is on for the open hero, or else for the player. */
bool game_plays_auto(const game *game);
bool game_is_on_auto(const game *game);
bool game_wants_dice(const game *game);
int64_t game_room_clock_ms(const game *game);

/* Whole seconds to the deadline of the turn or the vote, or to a match's start; or -1. */
int game_seconds_left(const game *game);

#endif
