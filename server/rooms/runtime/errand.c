#include "server/rooms/runtime/errand.h"

#include "common/text/alloc.h"
#include "server/rooms/runtime/scheduler.h"

typedef struct errand_session {
    session session;
    char code[STORE_CODE_SIZE];
} errand_session;

static verdict visit(room *room, session *session)
{
    return session->errand->visit(room, session->errand);
}

static void find_room(session *session)
{
    const char *code = ((errand_session *)session)->code;
    scheduler_enqueue(scheduler_fetch_room(session->hub, code), session);
}

static void create_room(session *session)
{
    scheduler_create_room(session, visit);
}

static void start(rooms *hub, const route *route, const char code[STORE_CODE_SIZE], errand *errand)
{
    static const request_kind unconditional = {.sender = SENDER_ANYONE};
    if (hub->stopping) {
        errand->done(errand, NULL, ERROR_STORAGE_FAILED, "");
        return;
    }
    errand_session *made = alloc_zeroed(1, sizeof *made);
    memcpy(made->code, code, sizeof made->code);
    made->session = (session){.hub = hub,
                              .errand = errand,
                              .route = route,
                              .request = {.kind = &unconditional, .undeclared_seat = NOBODY}};
    scheduler_dispatch(&made->session);
}

void errand_send(rooms *hub, const char *code, errand *errand)
{
    static const route route = {.begin = find_room, .change = visit};
    char read[STORE_CODE_SIZE];
    if (room_read_code(code, read))
        start(hub, &route, read, errand);
    else
        errand->done(errand, NULL, ERROR_NO_SUCH_ROOM, "");
}

void errand_create(rooms *hub, errand *errand)
{
    static const route route = {.begin = create_room};
    start(hub, &route, (const char[STORE_CODE_SIZE]){0}, errand);
}
