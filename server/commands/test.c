#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/scenario/suite.h"
#include "common/text/alloc.h"
#include "server/commands/commands.h"
#include "server/commands/pack_flags.h"

static int run(suite_options *options, const command_line *line, const char *record)
{
    for (size_t i = 0; i < line->operand_count; i++)
        if (access(line->operands[i], F_OK) != 0)
            return complain(EXIT_WRONG_CALL, "%s: %s", line->operands[i], strerror(errno));
    if (*record && !(options->record = fopen(record, "we")))
        return complain(EXIT_JOB_FAILED, "cannot write %s: %s", record, strerror(errno));
    suite_totals totals = suite_run(options, line->operands, line->operand_count);
    if (options->record && fclose(options->record) != 0)
        return complain(EXIT_JOB_FAILED, "cannot write %s: %s", record, strerror(errno));
    if (!totals.passed && !totals.failed && !totals.skipped)
        return complain(EXIT_JOB_FAILED, "found no test to run");
    return totals.failed ? EXIT_JOB_FAILED : EXIT_SUCCESS;
}

int command_test(int argc, char **argv)
{
    const char *server = "", *format = "text", *transport = "tcp", *record = "", *only = "";
    int64_t timeout_ms = 10000;
    text_list folders = {0};
    const flag flags[] = {
        {"server", "ADDRESS", "Use this server in place of starting one for each test",
         .text = &server},
        {"format", "text|tap|junit", "How to print the results", .text = &format},
        {"only", "TEXT", "Run only the tests whose names contain this", .text = &only},
        {"transport", "tcp|websocket", "For clients that do not say", .text = &transport},
        DATA_FLAG(&folders),
        {"timeout", "MS", "How long to wait for any one message", .number = &timeout_ms, 1,
         3600000},
        {"record", "FILE", "Write every message there, one to a line", .text = &record},
    };
    command_line line = {
        .usage = "test [FLAGS] SCENARIO…",
        .summary = "Runs send-and-expect scenario files, or folders of them, against a server.",
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .min_operands = 1,
        .max_operands = SIZE_MAX,
    };
    int status;
    if (!flags_parse(&line, argc, argv, &status))
        return status;
    link_address address;
    const char *problem = *server ? link_address_parse(&address, server) : NULL;
    if (problem)
        return complain(EXIT_WRONG_CALL, "--server %s: %s", server, problem);

    suite_options options = {
        .server = *server ? &address : NULL,
        .packs = folders.items,
        .pack_count = folders.count,
        .websocket = !strcmp(transport, "websocket"),
        .only = only,
        .timeout_ms = (int)timeout_ms,
        .format = !strcmp(format, "tap")     ? REPORT_TAP
                  : !strcmp(format, "junit") ? REPORT_JUNIT
                                             : REPORT_TEXT,
        .out = stdout,
    };
    return run(&options, &line, record);
}
