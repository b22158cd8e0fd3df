#include "server/rooms/errand.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "server/rooms/dispatch.h"
#include "server/rooms/entry.h"

typedef struct errand_session {
    session session;
    char code[STORE_CODE_SIZE + 1]; /* so that one that is too long stays too long */
} errand_session;

static verdict visit(room *room, session *session)
{
    return session->errand->visit(room, session->errand);
}

static void found_room(session *session)
{
    open_new_room(session, visit);
}

static void start(rooms *hub, const route *route, const char *code, errand *errand)
{
    if (hub->stopping) {
        errand->done(errand, NULL, ERROR_STORAGE_FAILED, "");
        return;
    }
    errand_session *made = alloc_zeroed(1, sizeof *made);
    snprintf(made->code, sizeof made->code, "%s", code);
    made->session =
        (session){.hub = hub, .errand = errand, .route = route, .request.room = made->code};
    dispatch(&made->session);
}

void errand_send(rooms *hub, const char *code, errand *errand)
{
    static const route route = {.begin = find_room, .change = visit};
    start(hub, &route, code, errand);
}

void errand_create(rooms *hub, errand *errand)
{
    static const route route = {.begin = found_room};
    start(hub, &route, "", errand);
}

void errand_finish(session *session, room *room, error_code error, const char *address)
{
    errand *errand = session->errand;
    free(session);
    errand->done(errand, room, error, address);
}
