/* Where a listening server can be reached. */
#ifndef ONCEMORE_HOST_ADDRESSES_H
#define ONCEMORE_HOST_ADDRESSES_H

#include <stdbool.h>
#include <stddef.h>

enum { HOST_NAME_SIZE = 64 };

bool is_wildcard_host(const char *host);

/* HOST:PORT, with brackets round an IPv6 address. */
void format_host_and_port(char *text, size_t size, const char *host, int port);

/* The IPv4 addresses by which other machines may reach this one, the likeliest first. Returns how
 * many there are. */
size_t find_network_addresses(char (*addresses)[HOST_NAME_SIZE], size_t most);

#endif
