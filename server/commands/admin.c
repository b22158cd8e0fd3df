#include "client/admin/admin.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/utf8.h"
#include "server/commands/commands.h"
#include "server/commands/serve_flags.h"
#include "server/host/addresses.h"

typedef struct admin_flags {
    const char *server, *host, *hours;
    int64_t port;
    bool json;
} admin_flags;

static void describe_actions(buffer *out)
{
    buffer_add_text(out, "Operates a running server through its API.\n");
    for (const admin_action *action = admin_actions; action->name; action++)
        buffer_add_format(out, "\n  %-9s%-11s%s", action->name, action->operands, action->summary);
}

static int find_server(const admin_flags *flags, link_address *server)
{
    char own[LINK_ADDRESS_BYTES];
    const char *loopback = strchr(flags->host, ':') ? "::1" : "127.0.0.1";
    format_host_and_port(own, sizeof own, is_wildcard_host(flags->host) ? loopback : flags->host,
                         (int)flags->port);
    const char *text = flags->server ? flags->server : own;
    const char *problem = link_address_parse(server, text);
    return problem ? complain(EXIT_WRONG_CALL, "%s: %s", text, problem) : 0;
}

static int check(admin *admin, const admin_action *action, const admin_flags *flags)
{
    if (admin->word_count < action->min_words || admin->word_count > action->max_words)
        return complain(EXIT_WRONG_CALL, "usage: oncemore admin %s %s", action->name,
                        action->operands);
    for (size_t i = 0; i < admin->word_count; i++)
        if (!*admin->words[i])
            return complain(EXIT_WRONG_CALL, "an argument of admin %s is empty", action->name);
    if (!admin->token || !utf8_is_printable(admin->token, strlen(admin->token)))
        return complain(EXIT_WRONG_CALL, "give the server's token with --api-token, "
                                         "ONCEMORE_API_TOKEN or ONCEMORE_API_TOKEN_FILE");
    char *end = NULL;
    admin->hours = flags->hours ? strtod(flags->hours, &end) : 0;
    if (end && (*end || !(admin->hours > 0 && admin->hours < 1e9)))
        return complain(EXIT_WRONG_CALL, "--hours takes a number above 0, not \"%s\"",
                        flags->hours);
    return find_server(flags, &admin->server);
}

static int act(admin *admin, const admin_action *action, bool as_json)
{
    cJSON *answer = action->ask(admin);
    if (!answer) {
        complain(0, "%s", buffer_text(&admin->problem));
        buffer_free(&admin->problem);
        return EXIT_JOB_FAILED;
    }
    if (as_json) {
        char *text = cJSON_PrintUnformatted(answer);
        puts(text);
        cJSON_free(text);
    } else {
        buffer text = {0};
        action->show(admin, answer, &text);
        fputs(buffer_text(&text), stdout);
        buffer_free(&text);
    }
    if (json_get_bool(answer, "partial"))
        complain(0, "a node of the cluster or the store did not answer in time, so something may "
                    "be missing");
    cJSON_Delete(answer);
    return 0;
}

int command_admin(int argc, char **argv)
{
    admin admin = {0};
    admin_flags given = {.host = "127.0.0.1", .port = LINK_DEFAULT_PORT};
    const flag flags[] = {
        API_TOKEN_FLAG(&admin.token),
        {"host", "ADDRESS", "Where the server listens", .text = &given.host},
        {"port", "N", "Its port", .number = &given.port, .min = 1, .max = 65535},
        {"server", "URL", "In place of those two, such as https://game.example",
         .text = &given.server},
        {"hours", "N", "How long a ban lasts (until it is lifted)", .text = &given.hours},
        {"reason", "TEXT", "A note to keep with a ban", .text = &admin.reason},
        {"json", NULL, "Print the API's JSON", .on = &given.json},
    };
    buffer summary = {0};
    describe_actions(&summary);
    command_line line = {.usage = "admin ACTION [flags]",
                         .summary = buffer_text(&summary),
                         .flags = flags,
                         .flag_count = COUNT_OF(flags),
                         .min_operands = 1,
                         .max_operands = SIZE_MAX};
    int status;
    bool goes_on = flags_parse(&line, argc, argv, &status);
    buffer_free(&summary);
    if (!goes_on)
        return status;
    const admin_action *action = admin_actions;
    while (action->name && strcmp(action->name, line.operands[0]) != 0)
        action++;
    if (!action->name)
        return complain(EXIT_WRONG_CALL, "admin has no action \"%s\"; see oncemore admin --help",
                        line.operands[0]);
    admin.words = line.operands + 1;
    admin.word_count = line.operand_count - 1;
    status = check(&admin, action, &given);
    return status ? status : act(&admin, action, given.json);
}
