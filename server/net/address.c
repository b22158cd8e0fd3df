#include "server/net/address.h"

#include <arpa/inet.h>

#include "server/net/spans.h"

static client_address from_ipv4(const void *bytes)
{
    client_address address = {.loopback = *(const unsigned char *)bytes == IN_LOOPBACKNET};
    inet_ntop(AF_INET, bytes, address.text, sizeof address.text);
    return address;
}

static client_address from_ipv6(struct in6_addr ip)
{
    static const char suffix[] = "/64";
    if (IN6_IS_ADDR_V4MAPPED(&ip))
        return from_ipv4(ip.s6_addr + 12);
    client_address address = {.loopback = IN6_IS_ADDR_LOOPBACK(&ip)};
    memset(ip.s6_addr + 8, 0, 8);
    inet_ntop(AF_INET6, &ip, address.text, sizeof address.text - sizeof suffix);
    memcpy(address.text + strlen(address.text), suffix, sizeof suffix);
    return address;
}

client_address address_of_peer(const struct sockaddr *peer)
{
    if (peer->sa_family == AF_INET6)
        return from_ipv6(((const struct sockaddr_in6 *)(const void *)peer)->sin6_addr);
    return from_ipv4(&((const struct sockaddr_in *)(const void *)peer)->sin_addr);
}

bool address_from_text(const char *text, client_address *address)
{
    struct in6_addr ip;
    if (inet_pton(AF_INET, text, &ip) == 1) {
        *address = from_ipv4(&ip);
        return true;
    }
    char bare[INET6_ADDRSTRLEN] = "";
    span given = span_of(text);
    span_take_suffix(&given, "/64");
    if (given.length >= sizeof bare)
        return false;
    memcpy(bare, text, given.length);
    if (inet_pton(AF_INET6, bare, &ip) != 1)
        return false;
    *address = from_ipv6(ip);
    return true;
}

bool address_from_forwarded(span header, client_address *address)
{
    span last = {0};
    for (span item; span_take_item(&header, &item);)
        last = item;
    char text[64] = "";
    if (!last.length || last.length >= sizeof text)
        return false;
    /* Some proxies add the port: [2001:db8::1]:443 or 192.0.2.1:443. */
    span_take_prefix(&last, "[");
    memcpy(text, last.data, last.length);
    text[strcspn(text, "]")] = '\0';
    if (address_from_text(text, address))
        return true;
    text[strcspn(text, ":")] = '\0';
    return address_from_text(text, address);
}
