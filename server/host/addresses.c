#include "server/host/addresses.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "common/text/alloc.h"

bool is_wildcard_host(const char *host)
{
    return strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0 || strcmp(host, "[::]") == 0;
}

void format_host_and_port(char *text, size_t size, const char *host, int port)
{
    snprintf(text, size, strchr(host, ':') && host[0] != '[' ? "[%s]:%d" : "%s:%d", host, port);
}

/* Bridges to containers and virtual machines lead nowhere else, and a VPN to few. */
static bool is_virtual(const char *interface)
{
    static const char *const starts[] = {"docker", "br-", "veth",     "virbr", "vmnet",
                                         "vbox",   "lx",  "podman",   "cni",   "tun",
                                         "tap",    "wg",  "tailscale"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncmp(interface, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

size_t find_network_addresses(char (*addresses)[HOST_NAME_SIZE], size_t most)
{
    uv_interface_address_t *interfaces;
    int count;
    size_t found = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return 0;
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < count && found < most; i++)
            if (!interfaces[i].is_internal && is_virtual(interfaces[i].name) == pass &&
                interfaces[i].address.address4.sin_family == AF_INET)
                uv_ip4_name(&interfaces[i].address.address4, addresses[found++], HOST_NAME_SIZE);
    uv_free_interface_addresses(interfaces, count);
    return found;
}
