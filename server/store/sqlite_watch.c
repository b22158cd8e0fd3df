#include "server/store/sqlite_watch.h"

static const char *path_of(const sqlite_file *file)
{
    return sqlite3_db_filename(file->db, "main");
}

static bool still_leads_to(const char *path, const struct stat *seen, struct stat *now)
{
    return stat(path, now) == 0 && now->st_dev == seen->st_dev && now->st_ino == seen->st_ino;
}

static bool was_written(const struct stat *seen, const struct stat *now)
{
    return now->st_mtim.tv_sec != seen->st_mtim.tv_sec ||
           now->st_mtim.tv_nsec != seen->st_mtim.tv_nsec;
}

/* `touch` leaves the mark as it was, and another program's checkpoint only moves its clock on. */
static bool holds_other_contents(const sqlite_file *file)
{
    file_mark now = sqlite_read_mark(path_of(file));
    const file_mark *seen = &file->last_mark;
    return !now.is_read || now.store != seen->store || now.layout != seen->layout ||
           now.clock_ms < seen->clock_ms;
}

bool sqlite_was_overwritten(const sqlite_file *file)
{
    struct stat now;
    return still_leads_to(path_of(file), &file->last_seen, &now) &&
           was_written(&file->last_seen, &now) && holds_other_contents(file);
}

void sqlite_note_files(sqlite_file *file)
{
    struct stat before = file->last_seen;
    (void)fstat(file->lock, &file->last_seen);
    if (!file->last_mark.is_read || was_written(&before, &file->last_seen))
        file->last_mark = sqlite_read_mark(path_of(file));
    if (!file->log_last_seen.st_ino)
        (void)stat(sqlite3_filename_wal(path_of(file)), &file->log_last_seen);
}

const char *sqlite_find_tampering(const sqlite_file *file)
{
    struct stat now;
    if (!still_leads_to(path_of(file), &file->last_seen, &now))
        return "the store's file was deleted, moved or replaced; put it back or restart the server";
    if (was_written(&file->last_seen, &now) && holds_other_contents(file))
        return "another program overwrote the store's file; restart the server";
    if (!still_leads_to(sqlite3_filename_wal(path_of(file)), &file->log_last_seen, &now))
        return "the store's -wal file was deleted or replaced; stop the server with SIGTERM, which "
               "saves its moves, and start it again";
    return NULL;
}
