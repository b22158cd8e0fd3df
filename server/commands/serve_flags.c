#include "server/commands/serve_flags.h"

#include <strings.h>
#include <sys/resource.h>

#include "common/text/alloc.h"
#include "common/text/utf8.h"
#include "protocol/words.h"
#include "server/commands/commands.h"
#include "server/commands/pack_flags.h"
#include "server/log/log.h"

enum { DAY_SECONDS = 24 * 3600, MILLION = 1000000, NOT_GIVEN = -1, DEFAULT_KEEP_DAYS = 30 };

/* The flags whose type or unit differs from their option's. */
typedef struct plain_values {
    int64_t port, connections, address_connections, request_bytes;
    int64_t ping_seconds, silence_seconds, handshake_seconds, room_days, replay_days, store_mb;
    const char *log_format, *log_level;
} plain_values;

#define NUMBER(target, lowest, highest) .number = &(target), .min = (lowest), .max = (highest)

static bool parse(serve_settings *settings, plain_values *plain, int argc, char **argv, int *status)
{
    net_options *net = &settings->host.net;
    rooms_config *rooms = &settings->host.rooms;
    store_options *store = &settings->host.store;
    /* clang-format off */
    const flag fixed[] = {
        {"host", "ADDRESS", "Where to listen; 0.0.0.0 lets other machines in", .text = &net->host},
        {"port", "N", "The port for all clients; 0 picks a free one", NUMBER(plain->port, 0, 65535)},
        DATA_FLAG(&settings->folders),
        {"watch", NULL, "Reload the packs when a file is saved, and show the host their problems",
         .on = &rooms->watch},
        {"db", "STORE", "A SQLite file, a postgresql:// URL or none (a file in your state folder)",
         .text = &store->location, .secret = true},
        {"password", "TEXT", "Needed to create a room", .text = &rooms->password, .secret = true},
        API_TOKEN_FLAG(&net->api_token),
        {"public-url", "URL", "Where friends reach the server; invitations and links start with it",
         .text = &net->public_url},
        {"no-compression", NULL, "Decline permessage-deflate", .on = &net->no_compression},
        {"test-mode", NULL, "Allow seeds and manual clocks; lift rates and per-address limits",
         .on = &rooms->test_mode},
        {"test-seed", "TEXT", "With --test-mode, the seed of each new room that names none",
         .text = &rooms->test_seed},
        {"manual-clock", NULL, "With --test-mode, a new room's time passes only by test.advance",
         .on = &rooms->manual_clock},
        {"advertise", "ADDRESS", "Where other nodes send clients for this one (where it listens)",
         .text = &store->advertise},
        {"allow-origin", "URL", "A web origin whose pages may connect; repeatable",
         .list = &settings->origins},
        {"trust-proxy", NULL, "Believe X-Forwarded-For from any peer, not only from loopback",
         .on = &net->trust_proxy},
        {"public-metrics", NULL, "Serve /metrics to anyone", .on = &net->public_metrics},
        {"metrics-token", "TEXT", "A bearer token that opens /metrics",
         .text = &net->metrics_token, .secret = true},
        {"log-format", "text|json", "How log lines are written", .text = &plain->log_format},
        {"log-level", "debug|info|warning|error", "The least that is logged",
         .text = &plain->log_level},
        {"max-rooms", "N", "Rooms in memory", NUMBER(rooms->max_rooms, 1, MILLION)},
        {"max-connections", "N", "Connections in all", NUMBER(plain->connections, 1, 4 * MILLION)},
        {"max-spectators", "N", "Spectators of one room", NUMBER(rooms->max_spectators, 0, 1000)},
        {"max-address-connections", "N", "Connections from one address; 0 is no limit",
         NUMBER(plain->address_connections, 0, 4 * MILLION)},
        {"max-request-bytes", "N", "The size of a request",
         NUMBER(plain->request_bytes, 256, 1 << 20)},
        {"max-depth", "N", "The nesting of a request", NUMBER(rooms->max_depth, 2, 256)},
        {"max-unsent-bytes", "N", "What may wait to be sent to one client",
         NUMBER(rooms->max_unsent_bytes, 1 << 17, 1 << 30)},
        {"rate", "N", "Requests a second from one connection",
         NUMBER(rooms->requests_per_second, 1, MILLION)},
        {"burst", "N", "Requests at once from one connection",
         NUMBER(rooms->request_burst, 1, MILLION)},
        {"idle-seconds", "N", "Time without a request outside a room; 0 is no limit",
         NUMBER(rooms->idle_seconds, 0, DAY_SECONDS)},
        {"ping-seconds", "N", "Time between pings", NUMBER(plain->ping_seconds, 1, 3600)},
        {"silence-seconds", "N", "Time after which a silent peer is dropped",
         NUMBER(plain->silence_seconds, 1, DAY_SECONDS)},
        {"handshake-seconds", "N", "Time for an HTTP request or a fragmented message",
         NUMBER(plain->handshake_seconds, 1, 3600)},
        {"away-seconds", "N", "Time until a bot covers for a dropped player, or the host changes",
         NUMBER(rooms->away_seconds, 1, DAY_SECONDS)},
        {"keep-days", "N", "Days of running time that any empty room or result is stored (30, but a party that has won stays)",
         NUMBER(plain->room_days, 0, 36500)},
        {"keep-replay-days", "N", "How long a replay is stored",
         NUMBER(plain->replay_days, 0, 36500)},
        {"lease-ms", "N", "How long a dead node keeps its rooms on PostgreSQL (7000)",
         NUMBER(store->lease_ms, 1000, 600000)},
        {"max-store-mb", "N", "The store's size, past which the oldest replays go; 0 is no limit",
         NUMBER(plain->store_mb, 0, 1000 * MILLION)},
    };
    /* clang-format on */
    flag flags[COUNT_OF(fixed) + BUDGET_COUNT];
    memcpy(flags, fixed, sizeof fixed);
    for (size_t kind = 0; kind < BUDGET_COUNT; kind++)
        flags[COUNT_OF(fixed) + kind] =
            (flag){budget_rules[kind].flag, "N", budget_rules[kind].help,
                   NUMBER(settings->host.budgets.per_period[kind], 0, BUDGET_MAX_RATE)};
    command_line line = {
        .usage = "serve [flags]",
        .summary = "Hosts rooms on one port, for browsers, WebSocket and JSON lines over TCP.",
        .flags = flags,
        .flag_count = COUNT_OF(flags),
    };
    return flags_parse(&line, argc, argv, status);
}

static void convert(serve_settings *settings, const plain_values *plain)
{
    host_options *host = &settings->host;
    host->net.port = (int)plain->port;
    host->net.max_connections = (int)plain->connections;
    host->net.max_address_connections = host->rooms.test_mode ? 0 : (int)plain->address_connections;
    host->net.max_request_bytes = (size_t)plain->request_bytes;
    host->net.max_unsent_bytes = (size_t)host->rooms.max_unsent_bytes;
    host->net.ping_ms = plain->ping_seconds * 1000;
    host->net.silence_ms = plain->silence_seconds * 1000;
    host->net.handshake_ms = plain->handshake_seconds * 1000;
    host->net.allowed_origins = settings->origins.items;
    host->net.allowed_origin_count = settings->origins.count;
    host->net.clustered = host->store.location && store_is_shared(host->store.location);
    host->store.expires_winners = plain->room_days != NOT_GIVEN;
    host->store.keep_rooms_ms =
        (host->store.expires_winners ? plain->room_days : DEFAULT_KEEP_DAYS) * DAY_SECONDS * 1000;
    host->store.keep_replays_ms = plain->replay_days * DAY_SECONDS * 1000;
    host->store.max_bytes = plain->store_mb << 20;
    host->net.test_mode = host->rooms.test_mode;
    if (host->rooms.test_mode)
        host->budgets = (budget_rates){0};
    host->pack_folders = settings->folders.items;
    host->pack_folder_count = settings->folders.count;
}

static int check_api_token(const char *token)
{
    if (token &&
        (utf8_count(token) < API_MIN_TOKEN_CHARACTERS || !utf8_is_printable(token, strlen(token)) ||
         *token == ' ' || token[strlen(token) - 1] == ' '))
        return complain(
            EXIT_WRONG_CALL,
            "--api-token must have at least %d characters, all printable, and no space at "
            "either end; openssl rand -hex 20 makes one",
            API_MIN_TOKEN_CHARACTERS);
    return 0;
}

static int read_public_url(serve_settings *settings)
{
    const char *url = settings->host.net.public_url;
    link_address address;
    const char *problem =
        strncasecmp(url, "http://", 7) != 0 && strncasecmp(url, "https://", 8) != 0
            ? "it must start with http:// or https://"
        : strlen(url) >= STORE_ADDRESS_SIZE ? "it may have 255 bytes"
                                            : link_address_parse(&address, url);
    if (problem)
        return complain(EXIT_WRONG_CALL, "--public-url: %s", problem);
    *address.prefix = '\0';
    link_address_format(&address, settings->public_url);
    const char *rest = strpbrk(strstr(url, "//") + 2, "/?#");
    if (rest && rest[strspn(rest, "/")])
        return complain(EXIT_WRONG_CALL,
                        "--public-url cannot have a path, since the game is served from the root "
                        "of its site; use %s, or give the game a host name of its own",
                        settings->public_url);
    settings->host.net.public_url = settings->public_url;
    return 0;
}

static int check(const host_options *host)
{
    const char *advertise = host->store.advertise;
    link_address address;
    const char *problem = advertise ? link_address_parse(&address, advertise) : NULL;
    if (advertise && !problem &&
        (strlen(advertise) >= STORE_ADDRESS_SIZE ||
         !utf8_is_printable(advertise, strlen(advertise))))
        problem = "it must be printable and at most 255 bytes long";
    if (problem)
        return complain(EXIT_WRONG_CALL, "--advertise: %s", problem);
    if (host->net.silence_ms <= host->net.ping_ms)
        return complain(EXIT_WRONG_CALL, "--silence-seconds must be more than --ping-seconds");
    if ((host->rooms.test_seed || host->rooms.manual_clock) && !host->rooms.test_mode)
        return complain(EXIT_WRONG_CALL, "--test-seed and --manual-clock need --test-mode");
    if (host->rooms.watch && !host->pack_folder_count)
        return complain(EXIT_WRONG_CALL,
                        "--watch needs a pack's folder to watch; name it with --data");
    /* Later complaints would repeat these, with any password of a misplaced database URL. */
    bool has_url = strchr(host->net.host, '@');
    for (size_t i = 0; i < host->pack_folder_count; i++)
        has_url |= store_is_shared(host->pack_folders[i]);
    if (has_url)
        return complain(EXIT_WRONG_CALL,
                        "--host and --data take no URL; a database's goes to --db");
    const char *const texts[][2] = {{"--host", host->net.host},
                                    {"--db", host->store.location},
                                    {"--password", host->rooms.password},
                                    {"--metrics-token", host->net.metrics_token}};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i][1] && !*texts[i][1])
            return complain(EXIT_WRONG_CALL, "%s must not be empty", texts[i][0]);
    return check_api_token(host->net.api_token);
}

/* Fewer where the hard limit on open files could not hold them beside the server's other files. */
static int64_t default_connections(void)
{
    enum { WANTED = 50000, OTHER_FILES = 64 };
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_max >= 2 * WANTED ||
        files.rlim_max < 4 * OTHER_FILES)
        return WANTED;
    int64_t possible = ((int64_t)files.rlim_max - OTHER_FILES) * 7 / 8;
    return possible < WANTED ? possible : WANTED;
}

bool read_serve_flags(serve_settings *settings, int argc, char **argv, int *status)
{
    static const char *const levels[] = {"debug", "info", "warning", "error"};
    *settings = (serve_settings){.host = {.net.host = "127.0.0.1",
                                          .rooms = rooms_defaults,
                                          .budgets = budget_default_rates()}};
    plain_values plain = {
        .port = LINK_DEFAULT_PORT,
        .connections = default_connections(),
        .address_connections = 256,
        .request_bytes = 16384,
        .ping_seconds = 20,
        .silence_seconds = 60,
        .handshake_seconds = 10,
        .room_days = NOT_GIVEN,
        .replay_days = 30,
        .store_mb = 4096,
        .log_format = "text",
        .log_level = "info",
    };
    if (!parse(settings, &plain, argc, argv, status))
        return false;
    convert(settings, &plain);
    log_configure((log_level)word_index(levels, COUNT_OF(levels), plain.log_level),
                  strcmp(plain.log_format, "json") == 0);
    *status = check(&settings->host);
    if (!*status && settings->host.net.public_url)
        *status = read_public_url(settings);
    return *status == 0;
}
