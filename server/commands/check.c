/* oncemore check: every mistake in a stack of packs, in one run. */
#include <stdio.h>

#include "common/content/bounds.h"
#include "common/script/load.h"
#include "common/script/script.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "server/commands/commands.h"
#include "server/commands/flags.h"

typedef struct findings {
    size_t count;
    buffer json;
} findings;

typedef struct check {
    bool as_json;
    findings errors, warnings;
} check;

static void note(void *context, const pack_diagnostic *diagnostic)
{
    check *check = context;
    findings *findings = diagnostic->is_error ? &check->errors : &check->warnings;
    findings->count++;
    if (!check->as_json) {
        puts(diagnostic->text);
        return;
    }
    buffer *out = &findings->json;
    json_object(out, NULL);
    json_string(out, "file", diagnostic->file);
    json_int(out, "line", diagnostic->line);
    json_int(out, "column", diagnostic->column);
    json_string(out, "entry", diagnostic->entry);
    json_string(out, "field", diagnostic->field);
    json_string(out, "message", diagnostic->message);
    json_end_object(out);
}

static void write_findings(buffer *out, const char *key, const findings *findings)
{
    json_list(out, key);
    buffer_add(out, findings->json.data, findings->json.length);
    json_end_list(out);
}

static void write_json(buffer *out, const check *check, const pack *pack)
{
    json_object(out, NULL);
    json_bool(out, "ok", pack != NULL);
    write_findings(out, "errors", &check->errors);
    write_findings(out, "warnings", &check->warnings);
    if (pack) {
        json_string(out, "name", pack->name);
        json_hex(out, "hash", pack->hash, sizeof pack->hash);
        json_object(out, "counts");
        for (pack_kind kind = 0; kind < PACK_KIND_COUNT; kind++)
            json_int(out, pack_kind_name(kind), pack->counts[kind]);
        json_end_object(out);
    }
    json_end_document(out);
}

static void write_count(buffer *out, size_t count, const char *noun)
{
    if (count > PACK_MAX_DIAGNOSTICS)
        buffer_add_format(out, "over %d %ss", PACK_MAX_DIAGNOSTICS, noun);
    else
        buffer_add_format(out, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void write_summary(buffer *out, const check *check, const pack *pack)
{
    if (pack) {
        buffer_add_format(out, "%s:", pack->name);
        for (pack_kind kind = 0; kind < PACK_KIND_COUNT; kind++)
            buffer_add_format(out, "%s %s %u", kind ? "," : "", pack_kind_name(kind),
                              pack->counts[kind]);
        buffer_add_char(out, '\n');
    }
    if (check->errors.count)
        write_count(out, check->errors.count, "error");
    else
        buffer_add_text(out, "OK");
    if (check->warnings.count) {
        buffer_add_text(out, ", ");
        write_count(out, check->warnings.count, "warning");
    }
}

int command_check(int argc, char **argv)
{
    check check = {0};
    const flag flags[] = {
        {"json", NULL, "Print one JSON object instead of lines", .on = &check.as_json},
    };
    command_line line = {
        .usage = "check [--json] DIR…",
        .summary = "Validate packs, layered in order. \"builtin\" is the built-in one.",
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .min_operands = 1,
        .max_operands = FLAG_MAX_REPEATS,
    };
    int status;
    if (!flags_parse(&line, argc, argv, &status))
        return status;

    pack *pack =
        scripted_pack_load((const char *const *)line.operands, line.operand_count, note, &check);
    if (pack && !script_check_names(pack, note, &check)) {
        pack_free(pack);
        pack = NULL;
    }
    buffer out = {0};
    (check.as_json ? write_json : write_summary)(&out, &check, pack);
    status = pack ? 0 : EXIT_JOB_FAILED;
    if (puts(buffer_text(&out)) < 0 || fflush(stdout) != 0)
        status = complain(EXIT_JOB_FAILED, "cannot write the report");
    buffer_free(&out);
    buffer_free(&check.errors.json);
    buffer_free(&check.warnings.json);
    pack_free(pack);
    return status;
}
