#include "client/link/conduit.h"

#include <errno.h>

#include "common/text/utf8.h"

enum { READ_BYTES = 32768 };

bool conduit_is_ending(const server_link *link)
{
    return link->problem.length > 0;
}

bool conduit_is_websocket(const server_link *link)
{
    return link->address.websocket && link->mode != LINK_UNFRAMED;
}

void conduit_end(server_link *link, const char *problem)
{
    if (!conduit_is_ending(link))
        buffer_add_text(&link->problem, problem);
}

link_status conduit_finish(server_link *link)
{
    if (!link->error.length) {
        char name[LINK_ADDRESS_BYTES];
        link_address_format(&link->address, name);
        buffer_add_format(&link->error, "%s %s: ",
                          link->phase == OPEN ? "disconnected from" : "cannot connect to", name);
        utf8_add_printable(&link->error, link->problem.data, link->problem.length);
        buffer_text(&link->error);
        dial_free(&link->call);
    }
    return LINK_CLOSED;
}

void conduit_write(server_link *link)
{
    if (link->phase == DIALLING || link->call.fd < 0)
        return;
    if (link->tls && link->output.length)
        tls_encrypt(link->tls, buffer_span(&link->output), &link->wire);
    else
        buffer_add(&link->wire, link->output.data, link->output.length);
    link->output.length = 0;
    while (link->wire.length && !link->deaf) {
        ssize_t count = send(link->call.fd, link->wire.data, link->wire.length, MSG_NOSIGNAL);
        if (count >= 0)
            buffer_drop_front(&link->wire, (size_t)count);
        else if (errno == EAGAIN)
            break;
        else if (errno != EINTR)
            link->deaf = true;
    }
    if (link->deaf)
        link->wire.length = 0;
    if (link->wire.length + link->early.length > LINK_MAX_UNSENT_BYTES)
        conduit_end(link, "the server does not read what it is sent");
}

bool conduit_read(server_link *link)
{
    if (link->taken)
        buffer_drop_front(&link->input, link->taken);
    link->taken = 0;
    char bytes[READ_BYTES];
    ssize_t count = recv(link->call.fd, bytes, sizeof bytes, 0);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return false;
    link->drained = count < READ_BYTES;
    link->wire_bytes += count > 0 ? count : 0;
    if (count <= 0)
        conduit_end(link, count ? strerror(errno) : "the server closed the connection");
    else if (link->tls)
        tls_decrypt(link->tls, (span){bytes, (size_t)count}, &link->input, &link->wire,
                    &link->problem);
    else
        buffer_add(&link->input, bytes, (size_t)count);
    return true;
}

span conduit_untaken(const server_link *link)
{
    return (span){link->input.data ? link->input.data + link->taken : "",
                  link->input.length - link->taken};
}

void conduit_replace_problem(server_link *link, buffer *problem)
{
    buffer_free(&link->problem);
    link->problem = *problem;
}
