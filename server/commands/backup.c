#include "server/store/backup.h"

#include <errno.h>
#include <stdio.h>

#include "common/text/alloc.h"
#include "server/commands/commands.h"
#include "server/commands/flags.h"
#include "server/commands/state_folder.h"
#include "server/store/store.h"

typedef bool copier(const char *store_path, const char *file, buffer *kept, buffer *problem);

static bool back_up(const char *store_path, const char *file, buffer *kept, buffer *problem)
{
    if (!store_back_up(store_path, file, kept, problem))
        return false;
    printf("Backed up %s to %s\n", store_path, file);
    return true;
}

static bool restore(const char *store_path, const char *file, buffer *kept, buffer *problem)
{
    if (!store_restore(store_path, file, kept, problem))
        return false;
    printf("Restored %s from %s\n", store_path, file);
    return true;
}

static int run(command_line line, copier *copy, int argc, char **argv)
{
    const char *location = NULL;
    const flag flags[] = {
        {"db", "FILE", "The server's SQLite file (the one in your state folder)", .text = &location,
         .secret = true},
    };
    line.flags = flags;
    line.flag_count = COUNT_OF(flags);
    line.min_operands = line.max_operands = 1;
    int status = 0;
    if (!flags_parse(&line, argc, argv, &status))
        return status;
    const char *const files[] = {location, line.operands[0]};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (files[i] && strcmp(store_describe(files[i]), files[i]) != 0)
            return complain(EXIT_WRONG_CALL, "this needs a SQLite file, and the %s is %s%s",
                            i ? "backup" : "store", store_describe(files[i]),
                            store_is_shared(files[i]) ? "; use pg_dump and pg_restore" : "");
    buffer path = {0}, kept = {0}, problem = {0};
    if (location)
        buffer_add_text(&path, location);
    else if (add_state_folder(&path))
        buffer_add_text(&path, "/rooms.db");
    else
        buffer_add_format(&problem, "cannot make %s: %s", buffer_text(&path), strerror(errno));
    status = !problem.length && copy(buffer_text(&path), line.operands[0], &kept, &problem)
                 ? 0
                 : complain(EXIT_JOB_FAILED, "%s", buffer_text(&problem));
    if (!status && kept.length)
        printf("What it held before is in %s\n", buffer_text(&kept));
    buffer_free(&kept);
    buffer_free(&path);
    buffer_free(&problem);
    return status;
}

int command_backup(int argc, char **argv)
{
    command_line line = {
        .usage = "backup [--db FILE] FILE",
        .summary = "Copies a SQLite store as of one moment, while play goes on. An earlier backup "
                   "of the same store is replaced.",
    };
    return run(line, back_up, argc, argv);
}

int command_restore(int argc, char **argv)
{
    command_line line = {
        .usage = "restore [--db FILE] FILE",
        .summary = "Puts a backup in place of a stopped server's store, which keeps its owner. The "
                   "old store stays beside it.",
    };
    return run(line, restore, argc, argv);
}
