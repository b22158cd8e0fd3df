/* The field: turn order, a row for each foe and hero, and the Dice. */
#include "client/terminal/screen/view.h"
#include "client/terminal/text/describe.h"

#include <stdio.h>

/* What the menu, the log and a line of detail need below the field. */
enum { LEAST_PANEL_ROWS = 6, GOOD_PANEL_ROWS = 13 };

enum { HEADING_ROWS = 3, SHAKE_STEP_MS = 40, SIDE_BY_SIDE_FROM_COLUMNS = 70 };

typedef struct field {
    const screen *screen;
    const cJSON *battle, *room;
    int actor, focus;
    int name_columns, bar_columns, hp_columns, sp_columns;
    int rows_each;
    bool is_crowded; /* the sides stand next to each other */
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
        int name = text_width(term_fighter(who)), hp = digits(dump_int(who, "maxhp", 0));
        int sp = dump_is_hero(who) ? digits(dump_int(who, "maxsp", 0)) : 0;
        field->name_columns = name > field->name_columns ? name : field->name_columns;
        field->hp_columns = hp > field->hp_columns ? hp : field->hp_columns;
        field->sp_columns = sp > field->sp_columns ? sp : field->sp_columns;
    }
    field->name_columns = at_most(field->name_columns, columns / (columns > 80 ? 4 : 5));
    field->bar_columns = at_most(columns / 8, 20) * (field->rows_each > 1 ? 3 : 2) / 2;
    if (field->is_crowded) {
        field->name_columns = at_most(field->name_columns, columns / 6);
        field->bar_columns /= 2;
    }
}

static const char *name_style(const field *field, const cJSON *who)
{
    if (dump_is_out(who))
        return DIM;
    bool is_own = game_plays_seat(field->screen->game, dump_int(who, "seat", -1));
    return is_own ? ACCENT : dump_in_party(who) ? PLAIN : BOLD;
}

static void add_gauges(buffer *out, const field *field, const cJSON *who)
{
    int hp = dump_int(who, "hp", 0), max = dump_int(who, "maxhp", 0), sp = dump_int(who, "sp", 0);
    buffer_add_text(out, " ");
    text_add_bar(out, health_style(who), hp, max, field->bar_columns);
    buffer_add_format(out, " %s%*d", dump_is_out(who) ? DIM : PLAIN, field->hp_columns, hp);
    if (!field->is_crowded)
        buffer_add_format(out, DIM "/%-*d", field->hp_columns, max);
    buffer_add_text(out, " ");
    if (!dump_is_hero(who) || !dump_int(who, "maxsp", 0))
        return;
    if (!field->is_crowded)
        text_add_bar(out, BLUE, sp, dump_int(who, "maxsp", 0), field->bar_columns / 2);
    buffer_add_format(out, " %*d" DIM " %s ", field->sp_columns, sp, term("SP"));
}

static void draw_participant(const field *field, area rows, int index)
{
    const cJSON *who = dump_participant(field->battle, index);
    const cJSON *seat = dump_seat(field->room, dump_int(who, "seat", -1));
    const buffer *popup = &field->screen->game->playback.popups[index];
    buffer line = {0};
    buffer_add_format(&line, "%s %s", index == field->actor ? GOLD "▶" : " ",
                      name_style(field, who));
    text_add_cell(&line, term_fighter(who), field->name_columns);
    add_gauges(&line, field, who);
    buffer_add_text(&line, text_of(popup));
    if (field->rows_each > 1) {
        if (seat && !popup->length)
            buffer_add_format(&line, DIM " level %d %s", dump_int(who, "level", 1),
                              term_at(who, "creature"));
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

/* Heroes stand in the order of their seats, and summons after them. */
static int index_at(const field *field, int place, bool party)
{
    if (place < MAX_SEATS)
        return party ? dump_index_of_seat(field->battle, place) : -1;
    const cJSON *who = dump_participant(field->battle, place - MAX_SEATS);
    return who && !dump_is_hero(who) && dump_in_party(who) == party ? place - MAX_SEATS : -1;
}

static int count_side(const field *field, bool party)
{
    int count = 0;
    for (int place = 0; place < MAX_SEATS + MAX_PARTICIPANTS; place++)
        count += index_at(field, place, party) >= 0;
    return count;
}

static void draw_side(const field *field, area body, bool party)
{
    int64_t now = link_now_ms();
    if (!party && now < field->screen->game->playback.shake_until_ms)
        area_take_left(&body, (int)(now / SHAKE_STEP_MS % 3));
    for (int place = 0; place < MAX_SEATS + MAX_PARTICIPANTS; place++)
        if (index_at(field, place, party) >= 0)
            draw_participant(field, area_take_top(&body, field->rows_each),
                             index_at(field, place, party));
}

static bool may_take(const screen *screen, const char *action)
{
    const cJSON *option = game_option(screen->game, game_find_option(screen->game, action, NULL));
    return option && screen->menu.count && !*json_get_text(option, "blocked");
}

static const char *banner_of(const screen *screen)
{
    if (screen->game->playback.banner.length)
        return text_of(&screen->game->playback.banner);
    if (may_take(screen, "allout"))
        return GOLD "Every foe is down! Press " ON_RED " o " GOLD " for an ALL-OUT ATTACK";
    if (may_take(screen, "baton"))
        return ACCENT "Once more! Act, or press " ON_CYAN " n " ACCENT " to pass the baton";
    return "";
}

static void draw_order(const field *field, area row)
{
    if (*banner_of(field->screen)) {
        canvas_centred(row, 0, banner_of(field->screen));
        return;
    }
    if (field->actor < 0)
        return;
    buffer line = {0};
    buffer_add_format(&line, DIM " Turn " GOLD "%s",
                      term_fighter(dump_participant(field->battle, field->actor)));
    /* While shots play, the order is as they began, and the actor is some way into it. */
    int passed = dump_place_of(field->battle, "order", field->actor) + 1;
    for (const cJSON *next = dump_at(field->battle, "order", passed); next; next = next->next) {
        const cJSON *who = dump_participant(field->battle, dump_value(next, -1));
        if (who && !dump_is_out(who))
            buffer_add_format(&line, DIM " › %s%s", dump_in_party(who) ? GREEN : RED,
                              term_fighter(who));
    }
    canvas_text(row, 0, buffer_text(&line));
    buffer_free(&line);
}

/* A roll shows at once, but stacks are spent only when their crit is on screen. */
static void draw_dice(const game *game, area row)
{
    const cJSON *battle = game->playback.shown, *latest = game_own_dice(game);
    const cJSON *shown = json_get(
        dump_participant(battle, dump_index_of_seat(battle, game_dice_seat(game))), "dice");
    bool runs_ahead = dump_int(latest, "stacks", 0) < dump_int(shown, "stacks", 0);
    buffer line = {0};
    buffer_add_text(&line, "  ");
    describe_dice(&line, runs_ahead ? shown : latest);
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

static void draw_foes(const field *field, area top, int foes)
{
    int foe_rows = foes * field->rows_each;
    if (top.rows > foe_rows)
        draw_order(field, area_take_top(&top, 1));
    if (top.rows > foe_rows)
        canvas_rule(area_take_bottom(&top, 1), "Party");
    if (top.rows > foe_rows)
        canvas_rule(area_take_top(&top, 1), "Foes");
    draw_side(field, top, false);
}

static void draw_crowd(const field *field, area top)
{
    draw_order(field, area_take_top(&top, 1));
    area foes = area_take_left(&top, top.columns / 2);
    canvas_rule(area_take_top(&foes, 1), "Foes");
    canvas_rule(area_take_top(&top, 1), "Party");
    foes.columns--;
    draw_side(field, foes, false);
    draw_side(field, top, true);
}

void view_battle(const screen *screen, area *body)
{
    const game *game = screen->game;
    const menu_entry *entry = screen_entry(screen);
    field field = {.screen = screen,
                   .battle = game->playback.shown,
                   .room = game_room(game),
                   .actor = find_actor(&game->playback),
                   .focus = entry ? entry->focus : -1};
    int dice_rows = game_own_dice(game) != NULL, heroes = count_side(&field, true);
    int foes = count_side(&field, false), count = heroes + foes;
    int spare = body->rows - (HEADING_ROWS + count + dice_rows);
    field.rows_each = spare - count >= GOOD_PANEL_ROWS ? 2 : 1;
    field.is_crowded = spare < LEAST_PANEL_ROWS && body->columns >= SIDE_BY_SIDE_FROM_COLUMNS;
    measure(&field, body->columns);

    int rows = field.is_crowded ? (heroes > foes ? heroes : foes) : count * field.rows_each;
    int wanted = HEADING_ROWS - field.is_crowded + rows + dice_rows;
    area top = area_take_top(body, at_most(wanted, body->rows - LEAST_PANEL_ROWS));
    if (dice_rows && top.rows > rows)
        draw_dice(game, area_take_bottom(&top, 1));
    if (field.is_crowded) {
        draw_crowd(&field, top);
        return;
    }
    /* In a small window the party's rows come first, and the foes get what is left. */
    area party = area_take_bottom(&top, heroes * field.rows_each);
    draw_foes(&field, top, foes);
    draw_side(&field, party, true);
}
