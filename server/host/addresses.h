/* Where a listening server can be reached. */
#ifndef ONCEMORE_HOST_ADDRESSES_H
#define ONCEMORE_HOST_ADDRESSES_H

#include <stdbool.h>
#include <stddef.h>

enum { HOST_NAME_SIZE = 64 };

bool is_wildcard_host(const char *host);
bool is_loopback_host(const char *host);

/* HOST:PORT, with brackets round an IPv6 address. */
void format_host_and_port(char *text, size_t size, const char *host, int port);

/* This machine's IPv4 addresses other than loopback; returns how many. */
size_t find_network_addresses(char (*addresses)[HOST_NAME_SIZE], size_t most);

#endif
