/* What both interfaces share: the session, the latest dump, the log and the open menu. */
#ifndef ONCEMORE_TERMINAL_GAME_H
#define ONCEMORE_TERMINAL_GAME_H

#include "client/terminal/playback.h"
#include "client/terminal/saved.h"
#include "client/terminal/session.h"

typedef enum menu_kind {
    MENU_MAIN, /* the title's, the lobby's or the turn's, whichever applies */
    MENU_SOLO,
    MENU_SAVED,
    MENU_ROOMS,
    MENU_HEROES,
    MENU_BOT,
    MENU_POWERLEVELS,
    MENU_BAG,
    MENU_ROOM,
    MENU_KICK,
    MENU_LEAVE,
    MENU_TARGETS,
    MENU_INSPECT,
    MENU_SHARE,
    MENU_KIND_COUNT
} menu_kind;

/* A question whose answer completes a command. */
typedef struct prompt {
    const char *question; /* NULL when none is open */
    buffer command, fallback;
    bool secret;
} prompt;

typedef struct game {
    const play_settings *settings;
    bool full_screen;
    private_server private;
    session session;
    saved_games saved;
    logbook logbook;
    playback playback;

    cJSON *hello, *state, *room_list; /* whole messages, or NULL */
    int64_t state_at_ms;
    int seat;    /* -1 for a spectator */
    bool seated; /* the server has confirmed the seat */
    int room_page;

    buffer name, hero, password;
    buffer entry;       /* the command that enters a room, to repeat after a name or password */
    bool rejoins;       /* run it if the saved token is refused */
    bool wants_bots;    /* fill the new room and start */
    bool entry_is_goal; /* the command line asked for this room */
    bool offline;
    int rolls_wanted;
    struct {
        int seat, stacks;
    } gift; /* wanted, unless `stacks` is 0 */

    menu_kind menu;
    int option; /* the one that MENU_TARGETS aims */
    prompt prompt;
    buffer notice, last_chat;
    int64_t notice_at_ms, chat_at_ms;
    bool wants_help;

    bool finished;
    char failure[LINK_ERROR_BYTES]; /* why it finished, unless by choice */
} game;

void game_start(game *game, const play_settings *settings, bool full_screen);
void game_free(game *game);

/* Takes one thing from the server or the clock; false if there was none. */
bool game_step(game *game);

/* Waits for the server, a timer, a signal or `input` (-1 for none); gives the input's poll events.
 */
short game_wait(game *game, int input, int most_ms);

void game_notice(game *game, const char *format, ...) __attribute__((format(printf, 2, 3)));
void game_fail(game *game, const char *why);
void game_ask(game *game, const char *question, const char *command, const char *fallback);
void game_send(game *game, const char *type, buffer *fields);

/* Changes to that server, or to the private one for NULL, unless it is there already. */
void game_connect(game *game, const link_address *address);
void game_continue(game *game, const saved_seat *seat);

/* The server as the saved file names it. */
void game_server_name(const game *game, char name[LINK_ADDRESS_BYTES]);
bool game_can_continue(const game *game, const saved_seat *seat);
void game_add_invite(const game *game, buffer *out);

/* The server's latest; NULL where there is none. */
const cJSON *game_room(const game *game);
const cJSON *game_battle(const game *game);
const cJSON *game_own_seat(const game *game);
const cJSON *game_own_dice(const game *game);

bool game_in_battle(const game *game);
bool game_is_host(const game *game);
bool game_is_own_turn(const game *game);
bool game_wants_dice(const game *game);
int64_t game_room_clock_ms(const game *game);

/* Whole seconds to the turn's deadline, or -1. */
int game_seconds_left(const game *game);

/* Logs who came, went or took over since the last dump of the room. */
void game_log_changes(game *game, const cJSON *after);

#endif
