/* A connection to PostgreSQL. Statements are sent together, and every wait has a limit. */
#ifndef ONCEMORE_STORE_POSTGRES_LINK_H
#define ONCEMORE_STORE_POSTGRES_LINK_H

#include <libpq-fe.h>

#include "server/store/job.h"

typedef enum pg_name {
    PG_NAME_SESSION,
    PG_END_OWN_SESSIONS,
    PG_END_STUCK_SESSIONS,
    PG_ADD_NODE,
    PG_REMOVE_PREDECESSOR,
    PG_REMOVE_NODE,
    PG_RENEW,
    PG_TICK,
    PG_LAST_BATCH,
    PG_WRITE_PACK,
    PG_CREATE,
    PG_SAVE,
    PG_REMOVE_DEAD_OWNER,
    PG_TAKE,
    PG_OWNER,
    PG_RELEASE,
    PG_DELETE,
    PG_DROP_UNFINISHED,
    PG_START_REPLAY,
    PG_APPEND_REPLAY,
    PG_END_REPLAY,
    PG_LIST,
    PG_LIST_ROOMS,
    PG_READ_REPLAY,
    PG_READ_PACK,
    PG_JUDGE_RECORD,
    PG_WRITE_RECORD,
    PG_DELETE_RECORD,
    PG_READ_RECORD,
    PG_LIST_RECORDS,
    PG_SWEEP_RECORDS,
    PG_USED_BYTES,
    PG_TRIM_ROOMS,
    PG_TRIM_REPLAYS,
    PG_SWEEP_NODES,
    PG_SWEEP_ROOMS,
    PG_SWEEP_REPLAYS,
    PG_SWEEP_PACKS,
    PG_COUNT,
} pg_name;

enum { PG_SWEEP_ROWS = 128 };
enum { PG_KEEP_WITH_ROOM = -1 }; /* as a record's time to keep */

/* Every statement takes these, as $1 to $14. A span without data is NULL, and so is no text. */
typedef struct pg_values {
    int64_t node;
    const char *code;
    uint64_t lease;
    span bytes, pack, battle_pack, listing;
    const char *text;
    int64_t number;
    const char *kind, *key;
    int64_t version;
    int64_t status; /* a record's, or a room's progress */
    int64_t limit;  /* of rows, or of a lease in ms */
} pg_values;

typedef enum pg_failure {
    PG_NO_FAILURE,
    PG_REVOKED,  /* the node's row is gone, and its leases with it */
    PG_CONFLICT, /* with another node's transaction, so worth another try */
    PG_BROKEN,
    PG_TIMED_OUT,
    PG_REFUSED,
} pg_failure;

typedef struct pg_link {
    char *url;
    PGconn *connection; /* NULL while there is none */
    PGresult **results;
    size_t result_count, result_capacity, results_read;
    pg_failure failure;
    char reason[300];
} pg_link;

/* False, with a reason, for a URL that libpq cannot read. */
bool pg_init(pg_link *link, const char *url);
void pg_free(pg_link *link);

/* The first connection also checks and migrates the schema, and is given more time. */
bool pg_connect(pg_link *link, bool is_first);

void pg_send(pg_link *link, pg_name name, const pg_values *values);
void pg_send_text(pg_link *link, const char *sql);

/* Waits for the results of all that was sent. A failure leaves no transaction open. */
bool pg_exchange(pg_link *link);

/* The last exchange's results, one for each statement in turn. */
const PGresult *pg_next(pg_link *link);
span pg_field(const PGresult *result, int row, int column);
int64_t pg_number(const PGresult *result, int column); /* of the first row; else 0 */
int64_t pg_number_at(const PGresult *result, int row, int column);
int pg_rows_changed(const PGresult *result);

/* Element n takes the schema from version n to n + 1; NULL ends the list. */
extern const char *const postgres_migrations[];
extern const char *const postgres_statements[PG_COUNT];
extern const char postgres_settings[];

#endif
