/* An invitation's link as a QR code, for a friend's phone. */
#ifndef ONCEMORE_NET_QR_H
#define ONCEMORE_NET_QR_H

#include "server/net/http_response.h"

/* Answers `link=URL` with an SVG picture. The response points into `scratch`. */
http_response qr_answer(span query, buffer *scratch);

#endif
