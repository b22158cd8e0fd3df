#include "client/link/address.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdio.h>
#include <strings.h>

#include "common/text/alloc.h"
#include "common/text/buffer.h"

#define ALPHANUMERIC "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
#define SPACES " \t\r\n"

static const struct scheme {
    const char *start;
    bool tls;
} schemes[] = {{"http://", false}, {"https://", true}, {"ws://", false}, {"wss://", true}};

static bool made_of(const char *text, const char *allowed)
{
    return !text[strspn(text, allowed)];
}

static bool is_ipv6(const char *host)
{
    char bare[INET6_ADDRSTRLEN + 1];
    struct in6_addr parsed;
    size_t length = strcspn(host, "%");
    snprintf(bare, sizeof bare, "%.*s", (int)length, host);
    return inet_pton(AF_INET6, bare, &parsed) == 1 && made_of(host, ALPHANUMERIC ":.%_-");
}

static const char *parse_port(link_address *address, const char *text)
{
    int port = 0;
    for (; isdigit((unsigned char)*text) && port <= UINT16_MAX; text++)
        port = port * 10 + (*text - '0');
    if (*text || port < 1 || port > UINT16_MAX)
        return "the port must be a number from 1 to 65535";
    address->port = port;
    return NULL;
}

static const char *parse_host_and_port(link_address *address, char *host)
{
    char *port = NULL;
    if (*host == '[') {
        char *end = strchr(++host, ']');
        if (!end || (end[1] && end[1] != ':'))
            return "write an IPv6 address as [ADDRESS]:PORT";
        *end = '\0';
        port = end[1] ? end + 2 : NULL;
        if (!is_ipv6(host))
            return "the brackets must hold an IPv6 address";
    } else if (address->websocket || !is_ipv6(host)) {
        port = strchr(host, ':');
        if (port)
            *port++ = '\0';
        if (!made_of(host, ALPHANUMERIC "._-"))
            return "a host name has only letters, digits, dots, dashes and underscores";
    }
    if (!*host)
        return "the host is missing";
    if (strlen(host) >= sizeof address->host)
        return "the host name is too long";
    for (size_t i = 0; host[i]; i++)
        address->host[i] = (char)tolower((unsigned char)host[i]);
    return port ? parse_port(address, port) : NULL;
}

static bool drop_suffix(char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    if (length < suffix_length || strcmp(text + length - suffix_length, suffix) != 0)
        return false;
    text[length - suffix_length] = '\0';
    return true;
}

static const char *parse_path(link_address *address, char *path)
{
    if (!made_of(path, ALPHANUMERIC "/._~%+=:@,-"))
        return "the path has a character that needs %-escaping";
    while (drop_suffix(path, "/"))
        continue;
    char *last = strrchr(path, '/');
    if (last && last - path >= 2 && strncmp(last - 2, "/r", 2) == 0) {
        if (strlen(last + 1) >= sizeof address->room)
            return "the room code is too long";
        memcpy(address->room, last + 1, strlen(last));
        last[-2] = '\0';
    } else {
        drop_suffix(path, "/ws");
    }
    if (*path && !address->websocket)
        return "an address with a path must start with http:// or https://";
    if (strlen(path) >= sizeof address->prefix)
        return "the path is too long";
    memcpy(address->prefix, path, strlen(path) + 1);
    return NULL;
}

static const char *parse_fragment(link_address *address, const char *text)
{
    static const char start[] = "#seat=";
    const char *fragment = strstr(text, start), *token = fragment ? fragment + strlen(start) : "";
    size_t length = strspn(token, ALPHANUMERIC "_-");
    if (length >= sizeof address->token)
        return "the seat's token is too long";
    memcpy(address->token, token, length);
    return NULL;
}

const char *link_address_parse(link_address *address, const char *text)
{
    *address = (link_address){.port = LINK_DEFAULT_PORT};
    text += strspn(text, SPACES);
    for (size_t i = 0; i < COUNT_OF(schemes) && !address->websocket; i++) {
        if (strncasecmp(text, schemes[i].start, strlen(schemes[i].start)) != 0)
            continue;
        text += strlen(schemes[i].start);
        address->websocket = true;
        address->tls = schemes[i].tls;
        address->port = address->tls ? 443 : 80;
    }
    char rest[2 * LINK_ADDRESS_BYTES];
    size_t length = strcspn(text, "?#");
    /* A link that was copied out of a sentence brings its punctuation along. */
    const char *trailers = strstr(text, "/r/") ? SPACES ".,;:!)>\"'" : SPACES;
    while (length && strchr(trailers, text[length - 1]))
        length--;
    if (length >= sizeof rest)
        return "the address is too long";
    memcpy(rest, text, length);
    rest[length] = '\0';
    if (strstr(rest, "://"))
        return "a link must start with http://, https://, ws:// or wss://";

    char *path = rest + strcspn(rest, "/");
    const char *problem = parse_path(address, path);
    *path = '\0';
    problem = problem ? problem : parse_fragment(address, text);
    return problem ? problem : parse_host_and_port(address, rest);
}

void link_address_authority(const link_address *address, char text[LINK_AUTHORITY_BYTES])
{
    bool brackets = strchr(address->host, ':') != NULL;
    int length = snprintf(text, LINK_AUTHORITY_BYTES, brackets ? "[%s]" : "%s", address->host);
    if (!address->websocket || address->port != (address->tls ? 443 : 80))
        snprintf(text + length, (size_t)(LINK_AUTHORITY_BYTES - length), ":%d", address->port);
}

void link_address_format(const link_address *address, char text[LINK_ADDRESS_BYTES])
{
    char authority[LINK_AUTHORITY_BYTES];
    link_address_authority(address, authority);
    const char *scheme = address->tls ? "https://" : "http://";
    snprintf(text, LINK_ADDRESS_BYTES, "%s%s%s", address->websocket ? scheme : "", authority,
             address->prefix);
}
