/* The title's logo, a battle's result, and the party between battles. */
#include "client/terminal/game/invite.h"
#include "client/terminal/screen/view.h"
#include "client/terminal/text/describe.h"

enum { LEAST_PANEL_ROWS = 6, GEAR_FROM_ROWS = 20, RESULT_COLUMNS = 60 };

enum { LETTER_ROWS = 5, LETTER_COLUMNS = 5 };

/* Each row of a letter is five bits, the left one highest. */
static const unsigned char letters['Z' + 1][LETTER_ROWS] = {
    ['A'] = {14, 17, 31, 17, 17}, ['C'] = {15, 16, 16, 16, 15}, ['D'] = {30, 17, 17, 17, 30},
    ['E'] = {31, 16, 30, 16, 31}, ['F'] = {31, 16, 30, 16, 16}, ['I'] = {31, 4, 4, 4, 31},
    ['H'] = {17, 17, 31, 17, 17}, ['M'] = {17, 27, 21, 17, 17}, ['N'] = {17, 25, 21, 19, 17},
    ['O'] = {14, 17, 17, 17, 14}, ['R'] = {30, 17, 30, 18, 17}, ['T'] = {31, 4, 4, 4, 4},
    ['V'] = {17, 17, 17, 10, 4},  ['W'] = {17, 17, 21, 27, 17}, ['Y'] = {17, 10, 4, 4, 4},
};

/* `word` is capitals and styles. False if it does not fit. */
static bool draw_large(area *body, const char *word, int spare_rows)
{
    spare_rows -= LETTER_ROWS + 1;
    if (spare_rows < 0 || body->columns < text_width(word) * (LETTER_COLUMNS + 1))
        return false;
    area_take_top(body, (spare_rows + 2) / 4);
    for (int row = 0; row < LETTER_ROWS; row++) {
        buffer line = {0};
        for (const char *at = word; *at; at++) {
            if (*at < STYLE_COUNT)
                buffer_add_char(&line, *at);
            for (int bit = LETTER_COLUMNS; *at >= STYLE_COUNT && bit >= 0; bit--)
                buffer_add_text(&line, letters[(unsigned char)*at][row] >> bit & 1 ? "█" : " ");
        }
        canvas_centred(area_take_top(body, 1), 0, buffer_text(&line));
        buffer_free(&line);
    }
    area_take_top(body, 1);
    return true;
}

void view_logo(const screen *screen, area *body)
{
    const game *game = screen->game;
    bool is_ours = strcmp(game_title(game), "Oncemore") == 0;
    buffer line = {0};
    if (!is_ours ||
        !draw_large(body, ACCENT "ONCE" GOLD "MORE", body->rows - screen->menu.count - 2)) {
        buffer_add_format(&line, GOLD "%s", game_title(game));
        area_take_top(body, (body->rows - screen->menu.count - 3) / 4);
        canvas_centred(area_take_top(body, 1), 0, buffer_text(&line));
    }
    text_set(&line, DIM);
    buffer_add_text(&line, term_at(game->hello, "tagline"));
    char server[LINK_ADDRESS_BYTES];
    game_server_name(game, server);
    if (!game->session.private)
        buffer_add_format(&line, "%s%s %s", line.length > 1 ? " · " : "",
                          game->session.ready ? "On" : "Connecting to", server);
    else if (is_ours && line.length == 1 && game_has(MECHANIC_KNOCKDOWN))
        buffer_add_text(&line, "Find the weakness. Knock them down. Go once more.");
    canvas_centred(area_take_top(body, 2), 0, buffer_text(&line));
    buffer_free(&line);
}

static void add_vitals(buffer *out, const cJSON *vitals, int columns)
{
    text_add_bar(out, health_style(vitals), dump_int(vitals, "hp", 0), dump_int(vitals, "maxhp", 0),
                 columns / 12);
    buffer_add_format(out, " %3d" DIM " %s ", dump_int(vitals, "hp", 0), term("HP"));
    if (dump_int(vitals, "maxsp", 0))
        buffer_add_format(out, BLUE "%3d" DIM " %s ", dump_int(vitals, "sp", 0), term("SP"));
}

static void add_seat(buffer *out, const game *game, const cJSON *seat, int columns)
{
    int xp = dump_int(seat, "xp", 0), next = dump_int(seat, "xpnext", 0);
    buffer_add_text(out, game_plays_seat(game, dump_int(seat, "seat", -1)) ? ACCENT : BOLD);
    text_add_cell(out, term_fighter(seat), columns / 6);
    buffer_add_text(out, " ");
    text_add_cell(out, term_at(seat, "hero"), columns / 7);
    buffer_add_format(out, DIM " level " PLAIN "%-2d ", dump_int(seat, "level", 1));
    const cJSON *vitals = dump_vitals(game_journey(game), seat);
    if (vitals && !game_in_battle(game)) {
        add_vitals(out, vitals, columns);
        describe_vote(out, game_journey(game), seat);
        describe_role(out, game_room(game), seat);
        return;
    }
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
    if (!seat && game_is_match(game))
        return;
    buffer line = {0};
    buffer_add_format(&line, DIM " %d ", number + 1);
    if (seat)
        add_seat(&line, game, seat, rows.columns);
    else
        buffer_add_text(&line, "free seat");
    canvas_text(rows, 0, buffer_text(&line));
    line.length = 0;
    buffer_add_text(&line, DIM "     ");
    describe_list(&line, seat, "equipment");
    canvas_text(rows, 1, buffer_text(&line));
    buffer_free(&line);
}

static void draw_party(const game *game, area *body, int rows_each)
{
    buffer title = {0};
    buffer_add_text(&title, "Party");
    if (*term_currency())
        buffer_add_format(&title, "  " GOLD "%.0f %s", dump_real(game_room(game), "money"),
                          term_currency());
    canvas_rule(area_take_top(body, 1), buffer_text(&title));
    buffer_free(&title);
    for (int number = 0; number < MAX_SEATS; number++)
        draw_seat(game, area_take_top(body, rows_each), number);
}

static const char *headline(const cJSON *battle, bool ends_journey)
{
    if (dump_is(battle, "outcome", "victory"))
        return ends_journey ? ACCENT "THE " GOLD "END" : GOLD "VICTORY";
    return dump_is(battle, "outcome", "defeat") ? RED "DEFEAT" : YELLOW "DRAW";
}

void view_result(const screen *screen, area *body)
{
    const game *game = screen->game;
    const cJSON *battle = game->playback.ended, *journey = game_journey(game);
    bool ends_journey = game_ended_journey(game);
    buffer text = {0}, tallies = {0};
    describe_result(&text, battle, game_is_match(game));
    if (ends_journey) {
        buffer_add_text(&text, "\n");
        describe_ending(&text, journey);
        describe_tallies(&tallies, game_room(game), journey);
    }
    int margin = ends_journey ? 1 : (body->columns - RESULT_COLUMNS) / 2;
    int rows = text_row_count(buffer_text(&text), area_inset(*body, margin).columns);
    int tally_rows = text_row_count(buffer_text(&tallies), body->columns);
    draw_large(body, headline(battle, ends_journey), body->rows - rows - tally_rows - 1);
    canvas_paragraphs(area_inset(area_take_top(body, rows + 1), margin), 0, text.data);
    canvas_paragraphs(area_take_top(body, tally_rows), 0, tallies.data);
    buffer_free(&text);
    buffer_free(&tallies);
    if (body->rows > MAX_SEATS && !ends_journey)
        draw_party(game, body, 1);
}

static void draw_line(area *body, buffer *line)
{
    canvas_text(area_take_top(body, 1), 0, buffer_text(line));
    line->length = 0;
}

static void draw_journey(const cJSON *journey, area *body, buffer *line)
{
    describe_progress(line, journey);
    canvas_rule(area_take_top(body, 1), buffer_text(line));
    text_set(line, " ");
    describe_route(line, journey);
    draw_line(body, line);
    if (dump_count(journey, "boons")) {
        buffer_add_text(line, BOLD " Boons " CYAN);
        describe_list(line, journey, "boons");
        draw_line(body, line);
    }
}

void view_lobby(const screen *screen, area *body)
{
    const game *game = screen->game;
    buffer line = {0};
    if (invite_is_possible(game)) {
        buffer_add_text(&line, DIM " Invite: " CYAN);
        invite_add_link(game, &line);
        buffer_add_format(&line, DIM "%s", invite_reach(game));
        draw_line(body, &line);
    }
    if (game_on_journey(game))
        draw_journey(game_journey(game), body, &line);
    draw_party(game, body, body->rows >= GEAR_FROM_ROWS && !game_on_journey(game) ? 2 : 1);
    if (!game_on_journey(game) && dump_count(game_room(game), "plannedfoes")) {
        text_set(&line, BOLD " Foes " RED);
        describe_list(&line, game_room(game), "plannedfoes");
        draw_line(body, &line);
    }
    if (body->rows > LEAST_PANEL_ROWS && dump_count(game_room(game), "bag")) {
        text_set(&line, BOLD " Bag " PLAIN);
        describe_list(&line, game_room(game), "bag");
        draw_line(body, &line);
    }
    if (body->rows > LEAST_PANEL_ROWS && game_own_dice(game)) {
        text_set(&line, " ");
        describe_dice(&line, game_own_dice(game));
        draw_line(body, &line);
    }
    buffer_free(&line);
}
