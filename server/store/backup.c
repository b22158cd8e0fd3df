#include "server/store/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/store/sqlite_file.h"

enum { NAME_SIZE = PATH_MAX + 64, BUSY_TIMEOUT_MS = 5000 };

typedef struct file_name {
    char text[NAME_SIZE];
} file_name;

/* Both directions write a draft beside the target and then rename it, so a crash spoils nothing. */
typedef struct copying {
    const char *source;
    char target[PATH_MAX];
    int held; /* the target, locked against servers; -1 if there is none yet */
    bool source_was_served;
    file_name draft;
    int draft_descriptor;
    buffer *problem;
} copying;

static file_name with_suffix(const char *path, const char *suffix)
{
    file_name name;
    snprintf(name.text, sizeof name.text, "%s%s", path, suffix);
    return name;
}

static bool refuse(const copying *job, const char *path, const char *reason)
{
    buffer_add_format(job->problem, "%s: %s", path, reason);
    return false;
}

static bool check_source(copying *job)
{
    int descriptor = open(job->source, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return refuse(job, job->source, strerror(errno));
    struct stat source, target;
    bool is_store = sqlite_is_store(descriptor);
    job->source_was_served = sqlite_was_served(descriptor);
    bool is_target = fstat(descriptor, &source) == 0 && stat(job->target, &target) == 0 &&
                     source.st_dev == target.st_dev && source.st_ino == target.st_ino;
    close(descriptor);
    if (is_target)
        return refuse(job, job->source, "the store and the backup are the same file");
    return is_store || refuse(job, job->source, "it is not an Oncemore store or backup");
}

static bool hold_target(copying *job)
{
    job->held = open(job->target, O_RDWR | O_CLOEXEC);
    if (job->held < 0)
        return errno == ENOENT || refuse(job, job->target, strerror(errno));
    struct stat status;
    if (fstat(job->held, &status) != 0 || !S_ISREG(status.st_mode))
        return refuse(job, job->target, "it is not a regular file");
    return flock(job->held, LOCK_EX | LOCK_NB) == 0 ||
           refuse(job, job->target, "it is in use by a server; stop that first");
}

static bool begin(copying *job, const char *source, const char *target, buffer *problem)
{
    *job = (copying){.source = source, .held = -1, .draft_descriptor = -1, .problem = problem};
    if (!realpath(target, job->target))
        snprintf(job->target, sizeof job->target, "%s", target);
    return check_source(job) && hold_target(job);
}

static bool has_contents(const copying *job)
{
    return job->held >= 0 && lseek(job->held, 0, SEEK_END) > 0;
}

/* The first value that `sql` gives, or -1 after a failure. */
static int ask(sqlite3 *db, const char *sql, const char *text)
{
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v2(db, sql, -1, &statement, NULL) != SQLITE_OK)
        return -1;
    if (text)
        sqlite3_bind_text(statement, 1, text, -1, SQLITE_STATIC);
    int step = sqlite3_step(statement);
    int value = step == SQLITE_ROW ? sqlite3_column_int(statement, 0) : 0;
    return sqlite3_finalize(statement) == SQLITE_OK ? value : -1;
}

static const char *find_flaw(sqlite3 *db)
{
    if (ask(db, "PRAGMA user_version", NULL) > sqlite_schema_version())
        return "it comes from a newer release; upgrade oncemore";
    int is_sound = ask(db, "SELECT quick_check = 'ok' FROM pragma_quick_check", NULL);
    if (is_sound < 0)
        return sqlite3_errmsg(db);
    return is_sound ? NULL : "it is corrupt";
}

static bool write_draft(copying *job, bool checks_source)
{
    job->draft = with_suffix(job->target, ".part-XXXXXX");
    job->draft_descriptor = mkostemp(job->draft.text, O_CLOEXEC);
    if (job->draft_descriptor < 0)
        return refuse(job, job->target, strerror(errno));
    sqlite3 *db;
    bool opened = sqlite3_open_v2(job->source, &db, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK;
    sqlite3_busy_timeout(db, BUSY_TIMEOUT_MS);
    const char *flaw = opened && checks_source ? find_flaw(db) : NULL;
    if (!flaw && (!opened || ask(db, "VACUUM INTO ?1", job->draft.text) < 0))
        flaw = sqlite3_errmsg(db);
    if (flaw)
        buffer_add_format(job->problem, "cannot copy %s: %s", job->source, flaw);
    sqlite3_close(db);
    return !flaw &&
           (fsync(job->draft_descriptor) == 0 || refuse(job, job->target, strerror(errno)));
}

static int open_folder(const copying *job)
{
    file_name copy = with_suffix(job->target, "");
    return open(dirname(copy.text), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/* A service that runs as its own user could not open a file that root has made. */
static bool take_targets_owner(const copying *job)
{
    int folder = open_folder(job);
    struct stat owner;
    bool is_known = fstat(job->held >= 0 ? job->held : folder, &owner) == 0;
    close(folder);
    return geteuid() != 0 ||
           (is_known && fchown(job->draft_descriptor, owner.st_uid, owner.st_gid) == 0) ||
           refuse(job, job->target, strerror(errno));
}

static bool exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

static bool link_if_there(const copying *job, const char *path, const char *new_path)
{
    return link(path, new_path) == 0 || errno == ENOENT || refuse(job, new_path, strerror(errno));
}

/* Gives the target and its log a second name that nothing has yet, and puts it in `kept`. */
static bool keep_target(const copying *job, const char *suffix, buffer *kept)
{
    file_name log = with_suffix(job->target, "-wal");
    if (!has_contents(job) && !exists(log.text))
        return true;
    buffer_add_format(kept, "%s%s", job->target, suffix);
    for (int number = 2;
         exists(buffer_text(kept)) || exists(with_suffix(buffer_text(kept), "-wal").text);
         number++) {
        kept->length = 0;
        buffer_add_format(kept, "%s%s-%d", job->target, suffix, number);
    }
    return link_if_there(job, job->target, buffer_text(kept)) &&
           link_if_there(job, log.text, with_suffix(buffer_text(kept), "-wal").text);
}

static bool publish(const copying *job)
{
    /* The old file's log would be played into the new one. */
    unlink(with_suffix(job->target, "-wal").text);
    unlink(with_suffix(job->target, "-shm").text);
    if (rename(job->draft.text, job->target) != 0)
        return refuse(job, job->target, strerror(errno));
    int folder = open_folder(job);
    (void)fsync(folder);
    close(folder);
    return true;
}

static bool finish(const copying *job, bool worked)
{
    if (job->draft_descriptor >= 0) {
        close(job->draft_descriptor);
        if (!worked)
            unlink(job->draft.text);
    }
    if (job->held >= 0)
        close(job->held);
    return worked;
}

static bool may_replace(const copying *job)
{
    if (!has_contents(job))
        return true;
    if (!sqlite_is_store(job->held))
        return refuse(job, job->target, "it exists and is not a backup; pick another name");
    return !sqlite_was_served(job->held) ||
           refuse(job, job->target,
                  "it is a server's store, not a backup; the store goes after --db, and "
                  "`oncemore restore` puts a backup in its place");
}

static bool is_earlier_backup_of_source(const copying *job)
{
    return job->source_was_served && has_contents(job) &&
           sqlite_read_mark(job->target).store == sqlite_read_mark(job->draft.text).store;
}

bool store_back_up(const char *store_path, const char *backup_path, buffer *kept, buffer *problem)
{
    copying job;
    bool worked =
        begin(&job, store_path, backup_path, problem) && may_replace(&job) &&
        write_draft(&job, false) &&
        (is_earlier_backup_of_source(&job) || keep_target(&job, ".before-backup", kept)) &&
        publish(&job);
    return finish(&job, worked);
}

bool store_restore(const char *store_path, const char *backup_path, buffer *kept, buffer *problem)
{
    copying job;
    bool worked = begin(&job, backup_path, store_path, problem) && write_draft(&job, true) &&
                  take_targets_owner(&job) && keep_target(&job, ".before-restore", kept) &&
                  publish(&job);
    return finish(&job, worked);
}
