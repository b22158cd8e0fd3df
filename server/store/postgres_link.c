#include "server/store/postgres_link.h"

#include <endian.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "server/log/log.h"
#include "server/store/backend.h"

enum { EXCHANGE_TIMEOUT_MS = 4000, MIGRATION_TIMEOUT_MS = 60000, VALUE_COUNT = 14 };
enum { BYTEA_OID = 17, BIGINT_OID = 20, TEXT_OID = 25, BINARY_FORMAT = 1 };

static const Oid value_types[VALUE_COUNT] = {
    BIGINT_OID, TEXT_OID,   BIGINT_OID, BYTEA_OID, BYTEA_OID,  BYTEA_OID,  BYTEA_OID,
    TEXT_OID,   BIGINT_OID, TEXT_OID,   TEXT_OID,  BIGINT_OID, BIGINT_OID, BIGINT_OID};

static bool fail(pg_link *link, pg_failure failure, const char *reason)
{
    if (link->failure)
        return false;
    link->failure = failure;
    snprintf(link->reason, sizeof link->reason, "%.*s", (int)strcspn(reason, "\n"), reason);
    return false;
}

static bool fail_broken(pg_link *link)
{
    return fail(link, PG_BROKEN, PQerrorMessage(link->connection));
}

static void clear_results(pg_link *link)
{
    while (link->result_count)
        PQclear(link->results[--link->result_count]);
    link->results_read = 0;
}

static bool disconnect(pg_link *link)
{
    PQfinish(link->connection);
    link->connection = NULL;
    return false;
}

bool pg_init(pg_link *link, const char *url)
{
    link->url = alloc_copy(url, strlen(url));
    /* libpq's own complaint would quote the URL, password and all. */
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    if (!options)
        return fail(link, PG_REFUSED,
                    "the URL is malformed or has an unknown parameter; percent-encode any special "
                    "characters in it");
    PQconninfoFree(options);
    return true;
}

void pg_free(pg_link *link)
{
    disconnect(link);
    clear_results(link);
    free(link->results);
    free(link->url);
}

static bool may_hold_password(const PQconninfoOption *option)
{
    const char *value = option->val;
    if (!value || strcmp(option->keyword, "password") == 0)
        return false;
    if (strcmp(option->keyword, "port") == 0)
        return value[strspn(value, "0123456789,")];
    bool is_name = strcmp(option->keyword, "user") == 0 || strcmp(option->keyword, "dbname") == 0;
    return strchr(value, '=') ? strcasestr(value, "password") != NULL
                              : is_name && strpbrk(value, ":; ");
}

/* A slip in the URL, such as a bare @ or / in the password or a missing host, makes libpq take the
 * password for the host, port, user or database, which its messages then name. */
static bool may_expose_password(const char *url)
{
    const char *authority = strstr(url, "://") + strlen("://");
    const char *last_at = strrchr(authority, '@');
    bool may_expose = last_at && last_at != authority + strcspn(authority, "@/");
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    for (const PQconninfoOption *option = options; option && option->keyword; option++)
        may_expose |= may_hold_password(option);
    PQconninfoFree(options);
    return may_expose;
}

static void log_notice(void *context, const char *message)
{
    (void)context;
    LOG(LOG_DEBUG, "store_notice", "message", message);
}

static void note_error(pg_link *link, const PGresult *result)
{
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *severity = PQresultErrorField(result, PG_DIAG_SEVERITY_NONLOCALIZED);
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    if (!state || !severity || !message || strcmp(severity, "ERROR") != 0)
        fail(link, PG_BROKEN, message ? message : PQresultErrorMessage(result));
    else if (strcmp(state, "OM001") == 0)
        fail(link, PG_REVOKED, message);
    else if (strcmp(state, "23503") == 0 || strncmp(state, "40", 2) == 0)
        fail(link, PG_CONFLICT, message); /* a pack was swept meanwhile, or a deadlock */
    else
        fail(link, PG_REFUSED, message);
}

static void keep_result(pg_link *link, PGresult *result)
{
    if (link->result_count == link->result_capacity) {
        link->result_capacity = link->result_capacity * 2 + 64;
        link->results = alloc_resize(link->results, link->result_capacity * sizeof(PGresult *));
    }
    link->results[link->result_count++] = result;
}

static bool await_input(pg_link *link, int64_t deadline_ms)
{
    int unsent = PQflush(link->connection);
    if (unsent < 0)
        return fail_broken(link);
    struct pollfd socket = {PQsocket(link->connection), unsent ? POLLIN | POLLOUT : POLLIN, 0};
    int64_t left_ms = deadline_ms - backend_steady_ms();
    /* Sending may have read the whole answer already. */
    if (!PQisBusy(link->connection))
        return true;
    if (poll(&socket, 1, left_ms > 0 ? (int)left_ms : 0) == 0)
        return fail(link, PG_TIMED_OUT, "the database does not answer");
    return PQconsumeInput(link->connection) || fail_broken(link);
}

static bool exchange_within(pg_link *link, int64_t timeout_ms)
{
    int64_t deadline_ms = backend_steady_ms() + timeout_ms;
    clear_results(link);
    link->failure = PG_NO_FAILURE;
    if (!link->connection)
        return fail(link, PG_BROKEN, "the connection was lost");
    if (!PQpipelineSync(link->connection))
        fail_broken(link);
    /* After any error the connection is dropped: that surely ends the transaction. */
    while (!link->failure) {
        if (PQstatus(link->connection) != CONNECTION_OK) {
            fail_broken(link);
        } else if (PQisBusy(link->connection)) {
            await_input(link, deadline_ms);
        } else {
            PGresult *result = PQgetResult(link->connection);
            if (!result)
                continue;
            keep_result(link, result);
            if (PQresultStatus(result) == PGRES_PIPELINE_SYNC)
                return true;
            if (PQresultStatus(result) == PGRES_FATAL_ERROR)
                note_error(link, result);
        }
    }
    return disconnect(link);
}

bool pg_exchange(pg_link *link)
{
    return exchange_within(link, EXCHANGE_TIMEOUT_MS);
}

void pg_send_text(pg_link *link, const char *sql)
{
    if (link->connection &&
        !PQsendQueryParams(link->connection, sql, 0, NULL, NULL, NULL, NULL, BINARY_FORMAT))
        disconnect(link);
}

static void send_migration(pg_link *link, int64_t version)
{
    buffer sql = {0};
    buffer_add_format(&sql,
                      "DO $migration$ BEGIN %s INSERT INTO oncemore_schema VALUES (%d);"
                      " END $migration$",
                      postgres_migrations[version], (int)version + 1);
    pg_send_text(link, buffer_text(&sql));
    buffer_free(&sql);
}

static bool migrate(pg_link *link)
{
    pg_send_text(link, "BEGIN ISOLATION LEVEL READ COMMITTED");
    pg_send_text(link, "SET LOCAL idle_in_transaction_session_timeout = '10s'");
    /* Nodes that start together take turns. The key is "OnMo". */
    pg_send_text(link, "SELECT pg_advisory_xact_lock(1332628847)");
    pg_send_text(link,
                 "DO $$ BEGIN IF to_regclass('oncemore_schema') IS NULL THEN"
                 " CREATE TABLE oncemore_schema (version bigint PRIMARY KEY); END IF; END $$");
    pg_send_text(link, "SELECT max(version) FROM oncemore_schema");
    if (!exchange_within(link, MIGRATION_TIMEOUT_MS))
        return false;
    int64_t version = pg_number(link->results[link->result_count - 2], 0), known = 0;
    while (postgres_migrations[known])
        known++;
    if (version < 0 || version > known) {
        char reason[160];
        snprintf(reason, sizeof reason,
                 "its schema is version %lld, newer than this program's %d; it was left "
                 "untouched, so upgrade oncemore",
                 (long long)version, (int)known);
        fail(link, PG_REFUSED, reason);
        return disconnect(link);
    }
    for (; version < known; version++)
        send_migration(link, version);
    pg_send_text(link, "COMMIT");
    return exchange_within(link, MIGRATION_TIMEOUT_MS);
}

static void name_statement(pg_name name, char text[INT_TEXT_BYTES])
{
    *format_int(text, name) = '\0';
}

static bool prepare_session(pg_link *link)
{
    pg_send_text(link, postgres_settings);
    for (pg_name name = 0; name < PG_COUNT; name++) {
        char text[INT_TEXT_BYTES];
        name_statement(name, text);
        PQsendPrepare(link->connection, text, postgres_statements[name], VALUE_COUNT, value_types);
    }
    return pg_exchange(link);
}

static const char *setting(const char *variable, const char *otherwise)
{
    const char *value = getenv(variable);
    return value ? value : otherwise;
}

bool pg_connect(pg_link *link, bool is_first)
{
    /* The URL comes last, so what it says wins. */
    static const char *const keys[] = {"connect_timeout", "target_session_attrs",
                                       "fallback_application_name", "dbname", NULL};
    /* Of several hosts, a standby would take the connection and then refuse every write. */
    const char *const values[] = {setting("PGCONNECT_TIMEOUT", is_first ? "5" : "2"),
                                  setting("PGTARGETSESSIONATTRS", "read-write"), "oncemore",
                                  link->url, NULL};
    link->failure = PG_NO_FAILURE;
    link->connection = PQconnectdbParams(keys, values, true);
    if (PQstatus(link->connection) != CONNECTION_OK) {
        if (may_expose_password(link->url))
            fail(link, PG_BROKEN,
                 "cannot connect; the URL's form is postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
                 "with @ in a value written as %40, and / as %2F");
        fail_broken(link);
        return disconnect(link);
    }
    PQsetNoticeProcessor(link->connection, log_notice, NULL);
    PQsetnonblocking(link->connection, true);
    PQenterPipelineMode(link->connection);
    return (!is_first || migrate(link)) && prepare_session(link);
}

static span text_value(const char *text)
{
    return (span){text, text ? strlen(text) : 0};
}

#define NUMBER_VALUE(number)                                                                       \
    ((span){(const char *)&(uint64_t){htobe64((uint64_t)(number))}, sizeof(uint64_t)})

void pg_send(pg_link *link, pg_name name, const pg_values *values)
{
    const span all[VALUE_COUNT] = {NUMBER_VALUE(values->node),
                                   text_value(values->code),
                                   NUMBER_VALUE(values->lease),
                                   values->bytes,
                                   values->pack,
                                   values->battle_pack,
                                   values->listing,
                                   text_value(values->text),
                                   NUMBER_VALUE(values->number),
                                   text_value(values->kind),
                                   text_value(values->key),
                                   NUMBER_VALUE(values->version),
                                   NUMBER_VALUE(values->status),
                                   NUMBER_VALUE(values->limit)};
    const char *data[VALUE_COUNT];
    int lengths[VALUE_COUNT], formats[VALUE_COUNT];
    for (size_t i = 0; i < VALUE_COUNT; i++) {
        data[i] = all[i].data;
        lengths[i] = (int)all[i].length;
        formats[i] = BINARY_FORMAT;
    }
    char text[INT_TEXT_BYTES];
    name_statement(name, text);
    /* Without its connection the exchange fails, so that no batch commits with a part missing. */
    if (link->connection && !PQsendQueryPrepared(link->connection, text, VALUE_COUNT, data, lengths,
                                                 formats, BINARY_FORMAT))
        disconnect(link);
}

const PGresult *pg_next(pg_link *link)
{
    return link->results_read < link->result_count ? link->results[link->results_read++] : NULL;
}

span pg_field(const PGresult *result, int row, int column)
{
    return (span){PQgetvalue(result, row, column), (size_t)PQgetlength(result, row, column)};
}

int64_t pg_number_at(const PGresult *result, int row, int column)
{
    uint64_t number = 0;
    if (row < PQntuples(result) && pg_field(result, row, column).length == sizeof number)
        memcpy(&number, PQgetvalue(result, row, column), sizeof number);
    return (int64_t)be64toh(number);
}

int64_t pg_number(const PGresult *result, int column)
{
    return pg_number_at(result, 0, column);
}

int pg_rows_changed(const PGresult *result)
{
    return (int)strtol(PQcmdTuples((PGresult *)result), NULL, 10);
}
