/* From dialling to an open link: TLS, the WebSocket's upgrade, and a redirect on the way. */
#include "client/link/conduit.h"

static void become_open(server_link *link)
{
    link->phase = OPEN;
    link->websocket.output = &link->output;
    buffer_add(&link->output, link->early.data, link->early.length);
    buffer_free(&link->early);
    link->unread = conduit_untaken(link).length > 0;
    link->drained = false;
}

static void begin_speaking(server_link *link)
{
    if (!conduit_is_websocket(link)) {
        become_open(link);
        return;
    }
    link->phase = UPGRADING;
    link->websocket.output = &link->output;
    link_websocket_request(&link->websocket, &link->address, link->mode == LINK_COMPRESSED);
    link->websocket.output = &link->early;
}

static void finish_dialling(server_link *link)
{
    if (!dial_advance(&link->call)) {
        if (link->call.fd < 0)
            conduit_end(link, link->call.problem);
    } else if (!link->address.tls) {
        begin_speaking(link);
    } else if ((link->tls = tls_open(link->address.host))) {
        link->phase = SECURING;
        tls_decrypt(link->tls, (span){0}, &link->input, &link->wire, &link->problem);
    } else {
        conduit_end(link, "TLS cannot be set up for that host name");
    }
}

/* Tokens and passwords are meant for the host that the player named, so it goes to no other. */
static bool follow_redirect(server_link *link)
{
    link_address secure;
    if (link->address.tls || link_address_parse(&secure, buffer_text(&link->websocket.location)) ||
        !secure.tls || strcmp(secure.host, link->address.host) != 0)
        return false;
    link->address = secure;
    link->phase = DIALLING;
    link->input.length = link->taken = link->wire.length = link->problem.length = 0;
    link->deaf = false;
    dial_free(&link->call);
    dial_start(&link->call, &secure);
    if (link->call.fd < 0)
        conduit_end(link, link->call.problem);
    return true;
}

static void finish_upgrading(server_link *link)
{
    span rest = conduit_untaken(link);
    buffer problem = {0};
    link_status status = link_websocket_response(&link->websocket, &rest, &problem);
    link->taken = link->input.length - rest.length;
    if (status == LINK_MESSAGE)
        become_open(link);
    else if (status == LINK_CLOSED && follow_redirect(link))
        buffer_free(&problem);
    else if (status == LINK_CLOSED)
        conduit_replace_problem(link, &problem);
}

void link_advance(server_link *link)
{
    if (link->phase == DIALLING && !conduit_is_ending(link))
        finish_dialling(link);
    conduit_write(link);
    while ((link->phase == SECURING || link->phase == UPGRADING) && !conduit_is_ending(link) &&
           conduit_read(link)) {
        if (link->phase == UPGRADING)
            finish_upgrading(link);
        else if (SSL_is_init_finished(link->tls))
            begin_speaking(link);
        conduit_write(link);
    }
    if (link->phase != OPEN && conduit_is_ending(link))
        conduit_finish(link);
}
