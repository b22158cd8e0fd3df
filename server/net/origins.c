#include "server/net/origins.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "server/net/address.h"
#include "server/net/spans.h"

enum { NAME_SIZE = 256 };

/* What follows the scheme; nothing unless it is a web page's origin. */
static span site_of(span origin)
{
    return span_take_prefix(&origin, "https://") || span_take_prefix(&origin, "http://")
               ? origin
               : (span){0};
}

static span without_default_port(span site)
{
    if (!span_take_suffix(&site, ":80"))
        span_take_suffix(&site, ":443");
    return site;
}

static bool same_site(span left, span right)
{
    span_take_suffix(&right, "/");
    return left.length &&
           span_same_without_case(without_default_port(left), without_default_port(right));
}

/* The name in lower case, without brackets. Returns the port, which is 80 if there is none. */
static long split_site(span site, char name[NAME_SIZE])
{
    bool is_bracketed = span_take_prefix(&site, "[");
    snprintf(name, NAME_SIZE, "%.*s", (int)site.length, site.length ? site.data : "");
    char *end = name + strcspn(name, is_bracketed ? "]" : ":");
    const char *colon = strchr(end, ':');
    long port = colon ? strtol(colon + 1, NULL, 10) : 80;
    *end = '\0';
    for (char *at = name; at < end; at++)
        *at = (char)tolower((unsigned char)*at);
    return port;
}

static bool ends_with(const char *name, const char *suffix)
{
    span text = span_of(name);
    return span_take_suffix(&text, suffix);
}

static bool is_loopback_site(span site)
{
    char name[NAME_SIZE];
    client_address address;
    split_site(site, name);
    return strcmp(name, "localhost") == 0 || ends_with(name, ".localhost") ||
           (address_from_text(name, &address) && address.loopback);
}

static bool anyone_could_register(const char *name)
{
    static const char *const reserved[] = {".localhost", ".local", ".internal", ".test"};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (ends_with(name, reserved[i]))
            return false;
    client_address address;
    return strchr(name, '.') && !address_from_text(name, &address);
}

static bool is_listed(span origin, span site, const net_options *options)
{
    for (size_t i = 0; i < options->allowed_origin_count; i++) {
        span allowed = span_of(options->allowed_origins[i]);
        if (span_is(allowed, "*") || same_site(origin, allowed) || same_site(site, allowed) ||
            (!origin.length && same_site(site, site_of(allowed))))
            return true;
    }
    return false;
}

/* A site can point its own name at 127.0.0.1, and then passes for the server's own page (DNS
 * rebinding). It must use the server's port to do so, where a proxy or a tunnel has another. */
static bool is_rebound(span host, const net_options *options)
{
    char name[NAME_SIZE];
    return split_site(host, name) == options->port && anyone_could_register(name) &&
           !is_listed((span){0}, host, options);
}

static bool is_from_host(const http_request *request)
{
    span origin = http_request_header(request, HEADER_ORIGIN);
    return !origin.length || same_site(site_of(origin), http_request_header(request, HEADER_HOST));
}

bool origin_is_intruder(const http_request *request, const net_options *options)
{
    if (!options->loopback_only || options->public_url || options->trust_proxy)
        return false;
    return is_rebound(http_request_header(request, HEADER_HOST), options) ||
           !(options->allowed_origin_count || is_from_host(request) ||
             is_loopback_site(site_of(http_request_header(request, HEADER_ORIGIN))));
}

bool origin_may_connect(const http_request *request, const net_options *options)
{
    span origin = http_request_header(request, HEADER_ORIGIN);
    return !options->allowed_origin_count || is_from_host(request) ||
           (options->public_url && same_site(origin, span_of(options->public_url))) ||
           is_listed(origin, site_of(origin), options);
}

bool origin_is_own_page(const http_request *request)
{
    span verdict = http_request_header(request, HEADER_FETCH_SITE);
    return verdict.length ? span_is(verdict, "same-origin") : is_from_host(request);
}
