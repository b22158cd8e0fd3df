/* The field: turn order, a row for each foe and hero, and the Dice. */
#include "client/terminal/describe.h"
#include "client/terminal/screen.h"

#include <stdio.h>

/* What the menu, the log and a line of detail need below the field. */
enum { LEAST_PANEL_ROWS = 6, GOOD_PANEL_ROWS = 13 };

enum { HEADING_ROWS = 3, SHAKE_STEP_MS = 40 };

typedef struct field {
    const screen *screen;
    const cJSON *battle, *room;
    int actor, focus;
    int name_columns, bar_columns, hp_columns, sp_columns;
    int rows_each;
} field;

static int at_most(int value, int most)
{
    return value < most ? value : most;
}

static int digits(int number)
{
    return snprintf(NULL, 0, "%d", number);
}

static void measure(field *field, int columns)
{
    for (int i = 0; dump_participant(field->battle, i); i++) {
        const cJSON *who = dump_participant(field->battle, i);
        int name = text_width(json_get_text(who, "name")), hp = digits(dump_int(who, "maxhp", 0));
        int sp = dump_is_hero(who) ? digits(dump_int(who, "maxsp", 0)) : 0;
        field->name_columns = name > field->name_columns ? name : field->name_columns;
        field->hp_columns = hp > field->hp_columns ? hp : field->hp_columns;
        field->sp_columns = sp > field->sp_columns ? sp : field->sp_columns;
    }
    field->name_columns = at_most(field->name_columns, columns / (columns > 80 ? 4 : 5));
    field->bar_columns = at_most(columns / 8, 20) * (field->rows_each > 1 ? 3 : 2) / 2;
}

static const char *name_style(const field *field, const cJSON *who)
{
    if (dump_is_out(who))
        return DIM;
    bool is_own = dump_is_hero(who) && dump_int(who, "seat", -1) == field->screen->game->seat;
    return is_own ? ACCENT : dump_is_hero(who) ? PLAIN : BOLD;
}

static void add_gauges(buffer *out, const field *field, const cJSON *who)
{
    int hp = dump_int(who, "hp", 0), max = dump_int(who, "maxhp", 0), sp = dump_int(who, "sp", 0);
    buffer_add_text(out, " ");
    text_add_bar(out, health_style(who), hp, max, field->bar_columns);
    buffer_add_format(out, " %s%*d" DIM "/%-*d ", dump_is_out(who) ? DIM : PLAIN, field->hp_columns,
                      hp, field->hp_columns, max);
    if (!dump_is_hero(who))
        return;
    text_add_bar(out, BLUE, sp, dump_int(who, "maxsp", 0), field->bar_columns / 2);
    buffer_add_format(out, " %*d" DIM " SP ", field->sp_columns, sp);
}

static void draw_participant(const field *field, area rows, int index)
{
    const cJSON *who = dump_participant(field->battle, index);
    const cJSON *seat = dump_seat(field->room, dump_int(who, "seat", -1));
    const buffer *popup = &field->screen->game->playback.popups[index];
    buffer line = {0};
    buffer_add_format(&line, "%s %s", index == field->actor ? GOLD "▶" : " ",
                      name_style(field, who));
    text_add_cell(&line, json_get_text(who, "name"), field->name_columns);
    add_gauges(&line, field, who);
    buffer_add_text(&line, text_of(popup));
    if (field->rows_each > 1) {
        if (seat && !popup->length)
            buffer_add_format(&line, DIM " level %d %s", dump_int(who, "level", 1),
                              json_get_text(who, "creature"));
        canvas_text(rows, 0, buffer_text(&line));
        line.length = 0;
        text_add_repeated(&line, " ", field->name_columns + 3);
    }
    if (field->rows_each > 1 || !popup->length)
        describe_tags(&line, who, seat, field->rows_each > 1 || rows.columns >= 110);
    while (line.length && line.data[line.length - 1] == ' ')
        line.length--;
    canvas_text(rows, field->rows_each - 1, buffer_text(&line));
    buffer_free(&line);
    area_take_left(&rows, 1);
    if (index == field->focus)
        canvas_highlight(area_take_left(&rows, field->name_columns + 2), 0);
}

static void draw_side(const field *field, area *body, bool heroes, int shake)
{
    for (int place = 0; place < MAX_PARTICIPANTS; place++) {
        int index = heroes ? dump_index_of_seat(field->battle, place) : place;
        const cJSON *who = dump_participant(field->battle, index);
        if (!who || dump_is_hero(who) != heroes)
            continue;
        area rows = area_take_top(body, field->rows_each);
        area_take_left(&rows, shake);
        draw_participant(field, rows, index);
    }
}

static void draw_order(const field *field, area row)
{
    const buffer *banner = &field->screen->game->playback.banner;
    if (banner->length) {
        canvas_centred(row, 0, text_of(banner));
        return;
    }
    if (field->actor < 0)
        return;
    buffer line = {0};
    buffer_add_text(&line, DIM " Turn ");
    for (int i = 0; i < MAX_PARTICIPANTS; i++) {
        const cJSON *who = dump_participant(field->battle, (field->actor + i) % MAX_PARTICIPANTS);
        if (who && (!i || !dump_is_out(who)))
            buffer_add_format(&line, "%s%s",
                              !i                  ? GOLD
                              : dump_is_hero(who) ? DIM " › " GREEN
                                                  : DIM " › " RED,
                              json_get_text(who, "name"));
    }
    canvas_text(row, 0, buffer_text(&line));
    buffer_free(&line);
}

static void draw_dice(const game *game, area row)
{
    buffer line = {0};
    buffer_add_text(&line, "  ");
    describe_dice(&line, game_own_dice(game));
    canvas_text(row, 0, buffer_text(&line));
    buffer_free(&line);
}

static int find_actor(const playback *playback)
{
    int actor = playback_is_busy(playback)                ? playback->actor
                : dump_is(playback->shown, "outcome", "") ? dump_int(playback->shown, "open", -1)
                                                          : -1;
    return dump_participant(playback->shown, actor) ? actor : -1;
}

static int count_heroes(const cJSON *battle)
{
    int heroes = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        heroes += dump_index_of_seat(battle, seat) >= 0;
    return heroes;
}

static void draw_foes(const field *field, area top, int foes)
{
    int foe_rows = foes * field->rows_each;
    if (top.rows > foe_rows)
        draw_order(field, area_take_top(&top, 1));
    if (top.rows > foe_rows)
        canvas_rule(area_take_bottom(&top, 1), "Party");
    if (top.rows > foe_rows)
        canvas_rule(area_take_top(&top, 1), "Foes");
    int64_t now = link_now_ms();
    bool shakes = now < field->screen->game->playback.shake_until_ms;
    draw_side(field, &top, false, shakes ? (int)(now / SHAKE_STEP_MS % 3) : 0);
}

void view_battle(const screen *screen, area *body)
{
    const game *game = screen->game;
    const menu *menu = &screen->menu;
    field field = {.screen = screen,
                   .battle = game->playback.shown,
                   .room = game_room(game),
                   .actor = find_actor(&game->playback),
                   .focus = menu->count ? menu->entries[screen->cursor].focus : -1};
    int dice_rows = game_own_dice(game) != NULL, heroes = count_heroes(field.battle);
    int count = at_most(dump_count(field.battle, "participants"), MAX_PARTICIPANTS);
    int spare = body->rows - (HEADING_ROWS + count + dice_rows);
    field.rows_each = spare - count >= GOOD_PANEL_ROWS ? 2 : 1;
    measure(&field, body->columns);

    /* In a short window the party's rows come first, and the foes get what is left. */
    int wanted = HEADING_ROWS + count * field.rows_each + dice_rows;
    area top = area_take_top(body, at_most(wanted, body->rows - LEAST_PANEL_ROWS));
    if (dice_rows && top.rows > count)
        draw_dice(game, area_take_bottom(&top, 1));
    area party = area_take_bottom(&top, heroes * field.rows_each);
    draw_foes(&field, top, count - heroes);
    draw_side(&field, &party, true, 0);
}
