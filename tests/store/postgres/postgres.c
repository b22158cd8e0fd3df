#include "tests/store/postgres/postgres.h"

#include <fcntl.h>
#include <ftw.h>
#include <grp.h>
#include <libpq-fe.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/check.h"

enum { START_TRIES = 6000, START_RETRY_US = 20000 };

/* PostgreSQL refuses to run as root. NULL: stay who we are. */
static const struct passwd *other_user(void)
{
    if (geteuid() != 0)
        return NULL;
    const struct passwd *user = getpwnam("postgres");
    return user ? user : getpwnam("nobody");
}

static pid_t spawn(const test_postgres *database, const char *const *arguments)
{
    if (access(arguments[0], X_OK) != 0)
        fail_msg("%s is missing: install the postgresql package", arguments[0]);
    const struct passwd *user = other_user();
    pid_t pid = fork();
    assert_true(pid >= 0);
    if (pid)
        return pid;
    if (user && (setgroups(0, NULL) || setgid(user->pw_gid) || setuid(user->pw_uid)))
        _exit(1);
    prctl(PR_SET_PDEATHSIG, SIGQUIT);
    if (chdir(database->folder) != 0)
        _exit(1);
    int log = open("log", O_WRONLY | O_CREAT | O_APPEND, 0600);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    execv(arguments[0], (char *const *)arguments);
    _exit(1);
}

void test_postgres_format_url(const test_postgres *database, int port, char *url)
{
    snprintf(url, TEST_POSTGRES_URL_SIZE, "postgresql:///postgres?user=oncemore&host=%s&port=%d",
             database->folder, port);
}

void test_postgres_start(test_postgres *database)
{
    static const char program[] = POSTGRES_FOLDER "/postgres";
    database->pid = spawn(database, (const char *[]){program, "-D", "data", "-k", database->folder,
                                                     "-h", "", "-p", "5432", "-F", NULL});
    for (int tries = 0; PQping(database->url) != PQPING_OK; tries++) {
        if (tries == START_TRIES || waitpid(database->pid, NULL, WNOHANG) != 0)
            fail_msg("PostgreSQL did not start: see %s/log", database->folder);
        usleep(START_RETRY_US);
    }
}

/* Makes the folder, has a program fill its `data`, and starts the server. */
static void create_with(test_postgres *database, const char *const *arguments)
{
    *database = (test_postgres){.folder = "/tmp/oncemore-postgres-XXXXXX"};
    assert_non_null(mkdtemp(database->folder));
    const struct passwd *user = other_user();
    if (user)
        assert_int_equal(chown(database->folder, user->pw_uid, user->pw_gid), 0);
    test_postgres_format_url(database, TEST_POSTGRES_PORT, database->url);
    pid_t filler = spawn(database, arguments);
    int status;
    if (waitpid(filler, &status, 0) != filler || status != 0)
        fail_msg("%s failed: see %s/log", arguments[0], database->folder);
    test_postgres_start(database);
}

void test_postgres_create(test_postgres *database)
{
    static const char program[] = POSTGRES_FOLDER "/initdb";
    create_with(database, (const char *[]){program, "-D", "data", "-U", "oncemore", "-A", "trust",
                                           "--no-sync", "--no-locale", "-E", "UTF8", NULL});
}

void test_postgres_create_standby(test_postgres *standby, const test_postgres *primary)
{
    static const char program[] = POSTGRES_FOLDER "/pg_basebackup";
    create_with(standby, (const char *[]){program, "-D", "data", "-d", primary->url, "-R", "-c",
                                          "fast", "--no-sync", NULL});
}

void test_postgres_stop(test_postgres *database, int signal_number)
{
    if (database->pid <= 0)
        return;
    kill(database->pid, signal_number);
    waitpid(database->pid, NULL, 0);
    database->pid = 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

void test_remove_folder(const char *path)
{
    assert_int_equal(nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
}

void test_postgres_destroy(test_postgres *database)
{
    test_postgres_stop(database, SIGQUIT);
    test_remove_folder(database->folder);
}

int64_t test_postgres_query(const test_postgres *database, const char *sql)
{
    PGconn *connection = PQconnectdb(database->url);
    PGresult *result = PQexec(connection, sql);
    if (PQresultStatus(result) != PGRES_TUPLES_OK && PQresultStatus(result) != PGRES_COMMAND_OK)
        fail_msg("%s: %s", sql, PQerrorMessage(connection));
    int64_t value = PQntuples(result) ? strtoll(PQgetvalue(result, 0, 0), NULL, 10) : 0;
    PQclear(result);
    PQfinish(connection);
    return value;
}

void test_postgres_empty(const test_postgres *database)
{
    test_postgres_query(database, "SET client_min_messages = error;"
                                  "DROP SCHEMA public CASCADE; CREATE SCHEMA public");
}
