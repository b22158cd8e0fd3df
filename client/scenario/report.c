#include "client/scenario/report.h"

#include "common/text/utf8.h"

static const char *escape_for(report_format format, char byte)
{
    if (format == REPORT_TAP)
        return byte == '#' ? "\\#" : byte == '\\' ? "\\\\" : NULL;
    if (format != REPORT_JUNIT)
        return NULL;
    switch (byte) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case '"':
        return "&quot;";
    default:
        return NULL;
    }
}

static void add_escaped(buffer *out, report_format format, const char *text, size_t length)
{
    buffer clean = {0};
    utf8_add_printable(&clean, text, length);
    for (char *at = (char *)buffer_text(&clean); *at; at++) {
        /* XML has no U+FFFE or U+FFFF; they become U+FFFD. */
        if (!strncmp(at, "\xEF\xBF", 2) && (unsigned char)at[2] > 0xBD)
            at[2] = '\xBD';
        const char *escape = escape_for(format, *at);
        buffer_add(out, escape ? escape : at, escape ? strlen(escape) : 1);
    }
    buffer_free(&clean);
}

static void add_text(report *results, const char *before, const char *text)
{
    buffer_add_text(&results->pending, before);
    add_escaped(&results->pending, results->format, text, strlen(text));
}

static void add_lines(buffer *out, report_format format, const char *indent, const char *lines)
{
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        buffer_add_text(out, indent);
        add_escaped(out, format, lines, length);
        buffer_add_char(out, '\n');
        lines += length + (lines[length] == '\n');
    }
}

static int total(const report *results)
{
    return results->totals.passed + results->totals.failed + results->totals.skipped;
}

static void add_plain(report *results, const test_result *result)
{
    static const char *const labels[] = {"  ok    ", "  FAIL  ", "  skip  "};
    if (strcmp(buffer_text(&results->last_path), result->path) != 0) {
        results->last_path.length = 0;
        buffer_add_text(&results->last_path, result->path);
        add_text(results, "", result->path);
        buffer_add_char(&results->pending, '\n');
    }
    add_text(results, labels[result->verdict], result->name);
    if (result->verdict == VERDICT_SKIPPED)
        add_text(results, ": ", result->detail);
    buffer_add_char(&results->pending, '\n');
    if (result->verdict == VERDICT_FAILED)
        add_lines(&results->pending, REPORT_TEXT, "        ", result->detail);
}

static void add_tap(report *results, const test_result *result)
{
    buffer *out = &results->pending;
    buffer_add_format(out, "%sok %d", result->verdict == VERDICT_FAILED ? "not " : "",
                      total(results));
    add_text(results, " - ", result->path);
    add_text(results, ": ", result->name);
    if (result->verdict == VERDICT_SKIPPED)
        add_text(results, " # SKIP ", result->detail);
    buffer_add_char(out, '\n');
    if (result->verdict == VERDICT_FAILED)
        add_lines(out, REPORT_TEXT, "# ", result->detail);
}

static void add_junit(report *results, const test_result *result)
{
    buffer *out = &results->pending;
    add_text(results, "    <testcase classname=\"", result->path);
    add_text(results, "\" name=\"", result->name);
    buffer_add_text(out, "\" time=\"");
    buffer_add_milli(out, result->elapsed_ms);
    buffer_add_text(out, "\">");
    if (result->verdict == VERDICT_SKIPPED) {
        add_text(results, "<skipped message=\"", result->detail);
        buffer_add_text(out, "\"/>");
    } else if (result->verdict == VERDICT_FAILED) {
        buffer_add_text(out, "<failure message=\"");
        add_escaped(out, REPORT_JUNIT, result->detail, strcspn(result->detail, "\n"));
        buffer_add_text(out, "\">");
        add_lines(out, REPORT_JUNIT, "", result->detail);
        buffer_add_text(out, "</failure>");
    }
    buffer_add_text(out, "</testcase>\n");
}

void report_begin(report *results, report_format format, FILE *out)
{
    *results = (report){.format = format, .out = out};
    if (format == REPORT_TAP)
        fputs("TAP version 13\n", out);
}

void report_add(report *results, const test_result *result)
{
    results->totals.passed += result->verdict == VERDICT_PASSED;
    results->totals.failed += result->verdict == VERDICT_FAILED;
    results->totals.skipped += result->verdict == VERDICT_SKIPPED;
    if (results->format == REPORT_JUNIT) {
        add_junit(results, result);
        return;
    }
    (results->format == REPORT_TAP ? add_tap : add_plain)(results, result);
    fputs(buffer_text(&results->pending), results->out);
    fflush(results->out);
    results->pending.length = 0;
}

void report_end(report *results)
{
    const suite_totals *totals = &results->totals;
    if (results->format == REPORT_JUNIT)
        fprintf(results->out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                "  <testsuite name=\"oncemore\" tests=\"%d\" failures=\"%d\" errors=\"0\" "
                "skipped=\"%d\">\n%s  </testsuite>\n</testsuites>\n",
                total(results), totals->failed, totals->skipped, buffer_text(&results->pending));
    else if (results->format == REPORT_TAP)
        fprintf(results->out, "1..%d\n", total(results));
    else if (total(results))
        fprintf(results->out, "\n%d passed, %d failed, %d skipped\n", totals->passed,
                totals->failed, totals->skipped);
    fflush(results->out);
    buffer_free(&results->pending);
    buffer_free(&results->last_path);
}
