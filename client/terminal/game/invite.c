#include "client/terminal/game/invite.h"

#include <qrencode.h>

enum { QUIET_MODULES = 2 };

typedef enum reach { REACH_THIS_COMPUTER, REACH_NETWORK, REACH_AS_REACHED, REACH_PUBLIC } reach;

static const char *site_text(const game *game, const char *key)
{
    return json_get_text(game->site, key);
}

static reach reach_of(const game *game)
{
    if (strcmp(site_text(game, "reach"), "public") == 0)
        return REACH_PUBLIC;
    const link_address *home = &game->session.home;
    if (!session_is_loopback(home) && !IS_ONE_OF(home->host, "0.0.0.0", "::"))
        return REACH_AS_REACHED;
    return *site_text(game, "url") ? REACH_NETWORK : REACH_THIS_COMPUTER;
}

bool invite_is_possible(const game *game)
{
    return !game->session.private && !game_is_match(game);
}

void invite_add_site(const game *game, buffer *out)
{
    if (reach_of(game) == REACH_PUBLIC || reach_of(game) == REACH_NETWORK) {
        buffer_add_text(out, site_text(game, "url"));
        return;
    }
    link_address address = game->session.home;
    address.websocket = true;
    char text[LINK_ADDRESS_BYTES];
    link_address_format(&address, text);
    buffer_add_text(out, text);
}

void invite_add_link(const game *game, buffer *out)
{
    invite_add_site(game, out);
    buffer_add_format(out, "/r/%s", json_get_text(game_room(game), "code"));
}

const char *invite_reach(const game *game)
{
    if (reach_of(game) == REACH_THIS_COMPUTER)
        return " (works on this computer only)";
    return reach_of(game) == REACH_NETWORK ? " (for friends on your network)" : "";
}

static bool is_light(const QRcode *code, int x, int y)
{
    bool is_inside = x >= 0 && y >= 0 && x < code->width && y < code->width;
    return !is_inside || !(code->data[y * code->width + x] & 1);
}

/* Each character is two modules, one above the other. The light ones are drawn. */
static void add_qr_code(buffer *out, const char *link)
{
    static const char *const blocks[] = {" ", "▀", "▄", "█"};
    QRcode *code = QRcode_encodeString8bit(link, 0, QR_ECLEVEL_L);
    for (int y = -QUIET_MODULES; code && y < code->width + QUIET_MODULES; y += 2) {
        buffer_add_text(out, "\n" WHITE_ON_BLACK);
        for (int x = -QUIET_MODULES; x < code->width + QUIET_MODULES; x++)
            buffer_add_text(out, blocks[is_light(code, x, y) + 2 * is_light(code, x, y + 1)]);
        buffer_add_text(out, PLAIN);
    }
    QRcode_free(code);
}

void invite_add_page(const game *game, buffer *out)
{
    buffer link = {0};
    invite_add_link(game, &link);
    buffer_add_format(out, CYAN "%s" DIM "%s" PLAIN, buffer_text(&link), invite_reach(game));
    if (reach_of(game) == REACH_THIS_COMPUTER)
        buffer_add_text(out, "\n\nThis server has no address that a friend can open. Start it with "
                             "--host 0.0.0.0 for your network, or with --public-url.");
    else if (wcwidth(L'▀') == 1)
        add_qr_code(out, link.data);
    buffer_free(&link);
}
