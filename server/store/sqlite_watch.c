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

bool sqlite_was_overwritten(const sqlite_file *file)
{
    struct stat now;
    return fstat(file->lock, &now) == 0 && was_written(&file->last_seen, &now);
}

void sqlite_note_files(sqlite_file *file)
{
    (void)fstat(file->lock, &file->last_seen);
    if (!file->log_last_seen.st_ino)
        (void)stat(sqlite3_filename_wal(path_of(file)), &file->log_last_seen);
}

const char *sqlite_find_tampering(const sqlite_file *file)
{
    struct stat now;
    if (!still_leads_to(path_of(file), &file->last_seen, &now))
        return "the store's file was deleted, moved or replaced; put it back or restart the server";
    if (was_written(&file->last_seen, &now))
        return "another program wrote to the store's file; restart the server";
    if (!still_leads_to(sqlite3_filename_wal(path_of(file)), &file->log_last_seen, &now))
        return "the store's -wal file was deleted or replaced; stop the server with SIGTERM, which "
               "saves its moves, and start it again";
    return NULL;
}
