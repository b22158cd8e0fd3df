/* A copy of a browser's seats in a cookie. Safari erases what a script stored after seven days
 * without a visit, but keeps what a server set. The server itself stores nothing. */
#ifndef ONCEMORE_NET_SEATS_COOKIE_H
#define ONCEMORE_NET_SEATS_COOKIE_H

#include "server/net/http_request.h"
#include "server/net/http_response.h"

/* Answers GET or PUT on SEATS_PREFIX and a port. The response points into `scratch`. */
http_response seats_cookie_answer(const http_request *request, buffer *scratch);

#endif
