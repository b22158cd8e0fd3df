#include "tests/support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "client/link/scratch.h"
#include "tests/support/check.h"

static char *root, paths[1 << 16];
static size_t paths_used;

static void remove_root(void)
{
    scratch_remove(root);
}

const char *scratch_path(const char *format, ...)
{
    if (!root) {
        char error[LINK_ERROR_BYTES];
        root = scratch_create(error);
        assert_non_null(root);
        atexit(remove_root);
    }
    char name[256], *path = paths + paths_used;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    paths_used += (size_t)snprintf(path, sizeof paths - paths_used, "%s/%s", root, name) + 1;
    assert_true(paths_used < sizeof paths);
    for (char *slash = strchr(path + strlen(root), '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    return path;
}

void write_file(const char *path, span contents)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(contents.data, 1, contents.length, file), contents.length);
    assert_int_equal(fclose(file), 0);
}

static void read_to_end(FILE *file, buffer *out)
{
    assert_non_null(file);
    for (size_t got = 1; got; out->length += got)
        got = fread(buffer_reserve(out, 4096), 1, 4096, file);
    buffer_text(out);
}

buffer read_whole_file(const char *path)
{
    buffer contents = {0};
    FILE *file = fopen(path, "rb");
    read_to_end(file, &contents);
    fclose(file);
    return contents;
}

void add_with_quotes(buffer *out, const char *text)
{
    for (; *text; text++)
        buffer_add_char(out, (char)(*text == '\'' ? '"' : *text));
}

static void write_json(const char *path, const char *text)
{
    buffer json = {0};
    add_with_quotes(&json, text);
    write_file(path, buffer_span(&json));
    buffer_free(&json);
}

const char *scratch_pack(const char *name, const char *settings, const char *creatures)
{
    write_json(scratch_path("%s/pack.json", name), settings);
    write_json(scratch_path("%s/creatures/all.json", name), creatures);
    return scratch_path("%s", name);
}

int run_command(buffer *output, const char *format, ...)
{
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    int start = snprintf(command, sizeof command, "exec 2>&1; ");
    vsnprintf(command + start, sizeof command - (size_t)start, format, arguments);
    va_end(arguments);
    FILE *pipe = popen(command, "r");
    output->length = 0;
    read_to_end(pipe, output);
    int status = pclose(pipe);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
