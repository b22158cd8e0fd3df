#include "server/rooms/runtime/notices.h"

#define ANNOUNCEMENT_LIFE_US (INT64_C(3600) * 1000 * 1000)

void notice_keep(kept_notice *notice, span message)
{
    notice->message.length = 0;
    buffer_add(&notice->message, message.data, message.length);
    notice->number++;
}

static void deliver(session *session, const kept_notice *notice)
{
    span message = buffer_span(&notice->message);
    session->hub->world.send(session->peer, &message, 1);
}

void notices_catch_up(session *session)
{
    rooms *hub = session->hub;
    if (session->missed_announcement && session->missed_announcement == hub->announcement.number &&
        hub_now_us(hub) - hub->announced_us < ANNOUNCEMENT_LIFE_US)
        deliver(session, &hub->announcement);
    session->missed_announcement = 0;
}

void notices_tell_host(room *room)
{
    const kept_notice *report = &room->hub->pack_report;
    session *host = report->number ? room_player(room, room->state.host) : NULL;
    if (!host || host->pack_report_number == report->number)
        return;
    host->pack_report_number = report->number;
    deliver(host, report);
}
