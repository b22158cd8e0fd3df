/* The fields of each request, after request_parse. The first problem ends in `request->error`. */
#ifndef ONCEMORE_PROTOCOL_REQUEST_READERS_H
#define ONCEMORE_PROTOCOL_REQUEST_READERS_H

#include "protocol/request.h"

typedef void request_reader(request *request);

request_reader read_hello, read_hero, read_quickjoin, read_create, read_room, read_join,
    read_resume, read_list, read_chat, read_seat, read_optional_seat, read_kick, read_plan,
    read_switch, read_pick, read_equip, read_sheet, read_unequip, read_start, read_act, read_share,
    read_journey, read_vote, read_advance;

#endif
