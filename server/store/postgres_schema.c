/* A released migration never changes. A new one may only add: older nodes go on running beside it.
 */
#include "server/store/postgres_link.h"

#define AS_TEXT(number) #number
#define IN_SECONDS(number) "clock_timestamp() + interval '" AS_TEXT(number) " s'"
#define LEASE_END IN_SECONDS(PG_LEASE_SECONDS)

const char *const postgres_migrations[] = {
    "CREATE TABLE oncemore_nodes (id bigint PRIMARY KEY, address text NOT NULL,"
    "  expires timestamptz NOT NULL, batch bigint NOT NULL);"
    "CREATE TABLE oncemore_packs (hash bytea PRIMARY KEY, text bytea NOT NULL);"
    /* A room has either a node and a lease, or the time when it was released. */
    "CREATE TABLE oncemore_rooms (code text COLLATE \"C\" PRIMARY KEY, node bigint, lease bigint,"
    "  released timestamptz, pack bytea REFERENCES oncemore_packs,"
    "  battle_pack bytea REFERENCES oncemore_packs, listing bytea, snapshot bytea NOT NULL)"
    "  WITH (fillfactor = 50);"
    "CREATE INDEX ON oncemore_rooms (node) WHERE node IS NOT NULL;"
    "CREATE INDEX ON oncemore_rooms (released) WHERE released IS NOT NULL;"
    "CREATE INDEX ON oncemore_rooms (code) WHERE listing IS NOT NULL;"
    "CREATE INDEX ON oncemore_rooms (pack);"
    "CREATE INDEX ON oncemore_rooms (battle_pack);"
    /* A replay has a room until it ends. */
    "CREATE TABLE oncemore_replays (number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,"
    "  id text COLLATE \"C\" NOT NULL UNIQUE,"
    "  room text COLLATE \"C\" REFERENCES oncemore_rooms ON DELETE CASCADE,"
    "  ended timestamptz, pack bytea REFERENCES oncemore_packs);"
    "CREATE INDEX ON oncemore_replays (room) WHERE room IS NOT NULL;"
    "CREATE INDEX ON oncemore_replays (ended) WHERE ended IS NOT NULL;"
    "CREATE INDEX ON oncemore_replays (pack);"
    "CREATE TABLE oncemore_replay_parts ("
    "  replay bigint REFERENCES oncemore_replays ON DELETE CASCADE, start bigint,"
    "  bytes bytea NOT NULL, PRIMARY KEY (replay, start));"
    "CREATE FUNCTION oncemore_release_rooms() RETURNS trigger LANGUAGE plpgsql"
    "  SET search_path FROM CURRENT AS $$ BEGIN"
    "  UPDATE oncemore_rooms SET node = NULL, lease = NULL, listing = NULL, released = now()"
    "  WHERE node = OLD.id; RETURN NULL; END $$;"
    "CREATE TRIGGER node_deleted AFTER DELETE ON oncemore_nodes"
    "  FOR EACH ROW EXECUTE FUNCTION oncemore_release_rooms();"
    /* The fence: it locks the node's row for the transaction, or aborts it if the row is gone. */
    "CREATE FUNCTION oncemore_renew(node bigint, until timestamptz, number bigint) RETURNS void"
    "  LANGUAGE plpgsql AS $$ BEGIN"
    "  UPDATE oncemore_nodes SET expires = until, batch = number WHERE id = node;"
    "  IF NOT FOUND THEN RAISE 'the leases of this node ran out' USING ERRCODE = 'OM001'; END IF;"
    "  END $$;",
    NULL,
};

/* An idle transaction is ended sooner than a statement that waits for its locks gives up. Every
 * statement has an index, and a plan made while the tables were small must not outlast that. */
const char postgres_settings[] =
    "SELECT set_config('statement_timeout', '3s', false),"
    " set_config('idle_in_transaction_session_timeout', '2s', false),"
    " set_config('default_transaction_isolation', 'read committed', false),"
    " set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),"
    " CASE current_setting('synchronous_commit')"
    " WHEN 'off' THEN set_config('synchronous_commit', 'on', false) END";

#define SESSION_PREFIX "'oncemore node '"
#define END_SESSIONS                                                                               \
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database()"    \
    " AND usename = session_user AND pid <> pg_backend_pid() AND "
#define IS_HELD " code = $2 AND node = $1 AND lease = $3"
#define IF_HELD " AND EXISTS (SELECT FROM oncemore_rooms WHERE" IS_HELD ")"
#define KEPT_SINCE "now() - $9 * interval '1 ms'"
#define SLICE " LIMIT 128 FOR UPDATE SKIP LOCKED))"
_Static_assert(PG_SWEEP_ROWS == 128, "SLICE must agree");
_Static_assert(STORE_MAX_LISTED == 1000, "PG_LIST must agree");

const char *const postgres_statements[PG_COUNT] = {
    [PG_NAME_SESSION] = ("SELECT set_config('application_name', " SESSION_PREFIX " || $1, false)"),
    [PG_END_OWN_SESSIONS] = (END_SESSIONS "application_name = " SESSION_PREFIX " || $1"),
    /* No time-out of the server's ends a session whose node froze halfway through sending. */
    [PG_END_STUCK_SESSIONS] = (END_SESSIONS "starts_with(application_name, " SESSION_PREFIX ")"
                                            " AND xact_start < now() - interval '5 s'"),
    [PG_ADD_NODE] = ("INSERT INTO oncemore_nodes VALUES ($1, $8, " LEASE_END ", 0)"
                     " ON CONFLICT DO NOTHING"),
    [PG_REMOVE_PREDECESSOR] = ("DELETE FROM oncemore_nodes WHERE id = ANY (ARRAY("
                               "SELECT id FROM oncemore_nodes WHERE address = $8 AND NOT EXISTS"
                               " (SELECT FROM pg_stat_activity"
                               " WHERE application_name = " SESSION_PREFIX " || id)" SLICE),
    [PG_REMOVE_NODE] = "DELETE FROM oncemore_nodes WHERE id = $1",
    [PG_RENEW] = ("SELECT oncemore_renew($1, " LEASE_END ", $9)"),
    /* A write, so that it waits for a commit that is still under way. */
    [PG_LAST_BATCH] =
        ("UPDATE oncemore_nodes SET expires = " LEASE_END " WHERE id = $1 RETURNING batch"),

    [PG_WRITE_PACK] = "INSERT INTO oncemore_packs VALUES ($5, $4) ON CONFLICT DO NOTHING",
    [PG_CREATE] = ("INSERT INTO oncemore_rooms VALUES ($2, $1, $3, NULL, $5, $6, $7, $4)"
                   " ON CONFLICT DO NOTHING"),
    [PG_SAVE] = ("UPDATE oncemore_rooms SET snapshot = $4, pack = $5, battle_pack = $6,"
                 " listing = $7 WHERE" IS_HELD),
    [PG_REMOVE_DEAD_OWNER] = ("DELETE FROM oncemore_nodes WHERE id = ANY (ARRAY("
                              "SELECT id FROM oncemore_nodes WHERE expires < now() AND $9 <> 0"
                              " AND id = (SELECT node FROM oncemore_rooms WHERE code = $2)" SLICE),
    [PG_TAKE] = ("UPDATE oncemore_rooms SET node = $1, lease = $3, released = NULL"
                 " WHERE code = $2 AND coalesce(node, $1) = $1 RETURNING snapshot"),
    [PG_OWNER] = ("SELECT address FROM oncemore_rooms LEFT JOIN oncemore_nodes ON id = node"
                  " WHERE code = $2"),
    [PG_RELEASE] = ("UPDATE oncemore_rooms SET node = NULL, lease = NULL, listing = NULL,"
                    " released = now() WHERE" IS_HELD),
    [PG_DELETE] = ("DELETE FROM oncemore_rooms WHERE" IS_HELD),

    [PG_DROP_UNFINISHED] = ("DELETE FROM oncemore_replays WHERE room = $2 AND id <> $8" IF_HELD),
    [PG_START_REPLAY] =
        ("INSERT INTO oncemore_replays (id, room, pack) SELECT $8, code,"
         " battle_pack FROM oncemore_rooms WHERE" IS_HELD " ON CONFLICT DO NOTHING"),
    [PG_APPEND_REPLAY] = ("INSERT INTO oncemore_replay_parts SELECT number, $9, $4"
                          " FROM oncemore_replays WHERE id = $8" IF_HELD " ON CONFLICT DO NOTHING"),
    [PG_END_REPLAY] =
        ("UPDATE oncemore_replays SET room = NULL, ended = now() WHERE id = $8" IF_HELD),

    [PG_LIST] = ("SELECT address, listing FROM oncemore_rooms JOIN oncemore_nodes ON id = node"
                 " WHERE listing IS NOT NULL AND id <> $1 AND expires > now()"
                 " ORDER BY code LIMIT 1000"),
    [PG_READ_REPLAY] = ("SELECT (SELECT string_agg(bytes, '' ORDER BY start)"
                        " FROM oncemore_replay_parts WHERE replay = number)"
                        " FROM oncemore_replays WHERE id = $8 AND ended IS NOT NULL"),
    [PG_READ_PACK] = "SELECT text FROM oncemore_packs WHERE hash = $5",

    [PG_SWEEP_NODES] = ("DELETE FROM oncemore_nodes WHERE id = ANY (ARRAY("
                        "SELECT id FROM oncemore_nodes WHERE expires < " KEPT_SINCE SLICE),
    [PG_SWEEP_ROOMS] = ("DELETE FROM oncemore_rooms WHERE code = ANY (ARRAY("
                        "SELECT code FROM oncemore_rooms WHERE released < " KEPT_SINCE SLICE),
    [PG_SWEEP_REPLAYS] = ("DELETE FROM oncemore_replays WHERE number = ANY (ARRAY("
                          "SELECT number FROM oncemore_replays WHERE ended < " KEPT_SINCE SLICE),
    [PG_SWEEP_PACKS] =
        ("DELETE FROM oncemore_packs WHERE hash = ANY (ARRAY("
         "SELECT hash FROM oncemore_packs"
         " WHERE (SELECT 1 FROM oncemore_rooms WHERE pack = hash LIMIT 1) IS NULL"
         " AND (SELECT 1 FROM oncemore_rooms WHERE battle_pack = hash LIMIT 1) IS NULL"
         " AND (SELECT 1 FROM oncemore_replays WHERE pack = hash LIMIT 1) IS NULL" SLICE),
};
