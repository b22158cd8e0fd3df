#include "server/store/backend.h"

backend *postgres_open(const store_options *options, buffer *problem)
{
    (void)options;
    buffer_add_text(problem, "this build cannot use PostgreSQL");
    return NULL;
}
