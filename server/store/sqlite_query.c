#include <stdio.h>

#include "server/store/sqlite_file.h"

sql_value sql_int(int64_t value)
{
    return (sql_value){.type = SQLITE_INTEGER, .integer = value};
}

sql_value sql_text(const char *text)
{
    return (sql_value){.type = SQLITE_TEXT, .bytes = {text, strlen(text)}};
}

sql_value sql_blob(span bytes)
{
    /* A null pointer would be bound as NULL. */
    return (sql_value){.type = SQLITE_BLOB, .bytes = bytes.length ? bytes : (span){"", 0}};
}

sql_value sql_hash(const uint8_t *hash)
{
    return sql_blob((span){(const char *)hash, STORE_PACK_HASH_BYTES});
}

sql_value sql_pack(const pack_name *pack)
{
    return pack->present ? sql_hash(pack->hash) : (sql_value){.type = SQLITE_NULL};
}

void sql_fail(sqlite_file *file)
{
    if (file->failed)
        return;
    file->failed = true;
    int code = sqlite3_errcode(file->db), cause = sqlite3_system_errno(file->db);
    if (cause && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN))
        snprintf(file->reason, sizeof file->reason, "%s (%s)", sqlite3_errmsg(file->db),
                 strerror(cause));
    else
        snprintf(file->reason, sizeof file->reason, "%s", sqlite3_errmsg(file->db));
}

static int bind_value(sqlite3_stmt *statement, int index, const sql_value *value)
{
    span bytes = value->bytes;
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, index, bytes.data, (int)bytes.length, SQLITE_STATIC);
    case SQLITE_BLOB:
        return sqlite3_bind_blob64(statement, index, bytes.data, bytes.length, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, index);
    }
}

sqlite3_stmt *sql_query(sqlite_file *file, sql_name name, const sql_value *values)
{
    sqlite3_stmt **statement = &file->statements[name];
    if (!*statement && !file->failed &&
        sqlite3_prepare_v3(file->db, sqlite_statements[name], -1, SQLITE_PREPARE_PERSISTENT,
                           statement, NULL) != SQLITE_OK)
        sql_fail(file);
    for (int i = 0; values && values[i].type && !file->failed; i++)
        if (bind_value(*statement, i + 1, &values[i]) != SQLITE_OK)
            sql_fail(file);
    return *statement;
}

bool sql_next(sqlite_file *file, sqlite3_stmt *statement)
{
    int result = file->failed ? SQLITE_DONE : sqlite3_step(statement);
    if (result == SQLITE_ROW)
        return true;
    if (result != SQLITE_DONE)
        sql_fail(file);
    sqlite3_reset(statement);
    return false;
}

span sql_column(sqlite3_stmt *statement, int column)
{
    const char *data = sqlite3_column_blob(statement, column);
    return data ? (span){data, (size_t)sqlite3_column_bytes(statement, column)} : (span){"", 0};
}

int sql_run(sqlite_file *file, sql_name name, const sql_value *values)
{
    int rows = 0;
    for (sqlite3_stmt *statement = sql_query(file, name, values); sql_next(file, statement);)
        rows++;
    return rows;
}

int64_t sql_number(sqlite_file *file, sql_name name, const sql_value *values)
{
    int64_t number = 0;
    for (sqlite3_stmt *rows = sql_query(file, name, values); sql_next(file, rows);)
        number = sqlite3_column_int64(rows, 0);
    return number;
}

void sql_begin(sqlite_file *file)
{
    if (sqlite3_get_autocommit(file->db))
        sql_run(file, SQL_BEGIN, NULL);
}

bool sql_settle(sqlite_file *file)
{
    if (!file->failed)
        return true;
    if (!sqlite3_get_autocommit(file->db))
        sqlite3_exec(file->db, "ROLLBACK", NULL, NULL, NULL);
    file->failed = false;
    return false;
}
