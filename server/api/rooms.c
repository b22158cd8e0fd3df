/* The operator's calls about one room. */
#include "common/text/json_write.h"
#include "server/api/parts.h"

static void answer_with_room(order *order)
{
    if (call_order_succeeded(order->owner))
        call_answer(order->owner, 200, buffer_span(&order->found));
}

void get_room(call *call)
{
    call_send_order(call, ORDER_DESCRIBE, call->subject, answer_with_room);
}

static void answer_with_token(order *order)
{
    call *call = order->owner;
    if (!call_order_succeeded(call))
        return;
    buffer out = {0};
    json_object(&out, NULL);
    json_word(&out, "room", order->code);
    json_int(&out, "seat", order->seat);
    json_string(&out, "name", order->name);
    call_write_seat_link(call, &out, order->code, order->token);
    call_answer_object(call, 200, &out);
}

void reissue_seat(call *call)
{
    static const char *const numbers[PARTY_SEATS] = {"0", "1", "2", "3"};
    if (call->seat < 0 || call->seat >= PARTY_SEATS) {
        call_refuse(call, 404, "no_such_seat", "Seats are numbered from 0 to %d.", PARTY_SEATS - 1);
        return;
    }
    call->detail_name = "seat";
    call->detail = numbers[call->seat];
    if (call_lacks_body(call))
        call_send_order(call, ORDER_REISSUE, call->subject, answer_with_token);
}

static void answer_closed(order *order)
{
    if (call_order_succeeded(order->owner))
        call_answer(order->owner, 204, (span){0});
}

void close_room(call *call)
{
    if (call_lacks_body(call))
        call_send_order(call, ORDER_CLOSE, call->subject, answer_closed);
}
