/* The title's logo, and the party between battles. */
#include "client/terminal/describe.h"
#include "client/terminal/screen.h"
#include "common/text/alloc.h"

enum { LEAST_PANEL_ROWS = 6, GEAR_FROM_ROWS = 20 };

static const char *const logo[] = {
    ACCENT " ███  █   █  ████ █████ " GOLD "█   █  ███  ████  █████",
    ACCENT "█   █ ██  █ █     █     " GOLD "██ ██ █   █ █   █ █    ",
    ACCENT "█   █ █ █ █ █     ████  " GOLD "█ █ █ █   █ ████  ████ ",
    ACCENT "█   █ █  ██ █     █     " GOLD "█   █ █   █ █  █  █    ",
    ACCENT " ███  █   █  ████ █████ " GOLD "█   █  ███  █   █ █████",
};

void view_logo(const screen *screen, area *body)
{
    const game *game = screen->game;
    int height = (int)COUNT_OF(logo), spare = body->rows - screen->menu.count - height - 3;
    if (spare >= 0 && body->columns >= text_width(logo[0])) {
        area_take_top(body, spare / 3);
        for (int row = 0; row < height; row++)
            canvas_centred(area_take_top(body, 1), 0, logo[row]);
        area_take_top(body, 1);
    } else {
        canvas_centred(area_take_top(body, 1), 0, ACCENT "O N C E " GOLD "M O R E");
    }
    buffer line = {0};
    char server[LINK_ADDRESS_BYTES];
    game_server_name(game, server);
    if (game->session.private)
        buffer_add_text(&line, DIM "Find the weakness. Knock them down. Go once more.");
    else
        buffer_add_format(&line, DIM "%s %s", game->session.ready ? "On" : "Connecting to", server);
    canvas_centred(area_take_top(body, 2), 0, buffer_text(&line));
    buffer_free(&line);
}

static void add_seat(buffer *out, const game *game, const cJSON *seat, int columns)
{
    int xp = dump_int(seat, "xp", 0), next = dump_int(seat, "xpnext", 0);
    buffer_add_text(out, seat == game_own_seat(game) ? ACCENT : BOLD);
    text_add_cell(out, json_get_text(seat, "name"), columns / 5);
    buffer_add_text(out, " ");
    text_add_cell(out, json_get_text(seat, "hero"), columns / 6);
    buffer_add_format(out, DIM " level " PLAIN "%-2d ", dump_int(seat, "level", 1));
    text_add_bar(out, MAGENTA, next ? xp : 1, next, columns / 8);
    if (next)
        buffer_add_format(out, " %3d" DIM "/%-3d XP  ", xp, next);
    else
        buffer_add_text(out, DIM " top level   ");
    describe_role(out, game_room(game), seat);
}

static void draw_seat(const game *game, area rows, int number)
{
    const cJSON *seat = dump_seat(game_room(game), number);
    buffer line = {0};
    buffer_add_format(&line, DIM " %d ", number + 1);
    if (seat)
        add_seat(&line, game, seat, rows.columns);
    else
        buffer_add_text(&line, "free seat");
    canvas_text(rows, 0, buffer_text(&line));
    line.length = 0;
    buffer_add_text(&line, DIM "     ");
    describe_gear(&line, seat);
    canvas_text(rows, 1, buffer_text(&line));
    buffer_free(&line);
}

void view_lobby(const screen *screen, area *body)
{
    const game *game = screen->game;
    int rows_each = body->rows >= GEAR_FROM_ROWS ? 2 : 1;
    buffer line = {0};
    if (!game->session.private) {
        buffer_add_text(&line, DIM " Invite: " CYAN);
        game_add_invite(game, &line);
        canvas_text(area_take_top(body, 1), 0, buffer_text(&line));
    }
    canvas_rule(area_take_top(body, 1), "Party");
    for (int number = 0; number < MAX_SEATS; number++)
        draw_seat(game, area_take_top(body, rows_each), number);
    if (body->rows > LEAST_PANEL_ROWS && dump_count(game_room(game), "bag")) {
        text_set(&line, BOLD " Bag " PLAIN);
        describe_list(&line, game_room(game), "bag");
        canvas_text(area_take_top(body, 1), 0, buffer_text(&line));
    }
    if (body->rows > LEAST_PANEL_ROWS && game_own_dice(game)) {
        text_set(&line, " ");
        describe_dice(&line, game_own_dice(game));
        canvas_text(area_take_top(body, 1), 0, buffer_text(&line));
    }
    buffer_free(&line);
}
