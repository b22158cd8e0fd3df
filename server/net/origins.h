/* Which web pages may use the server. A browser names the page in `Origin`; programs send none. */
#ifndef ONCEMORE_NET_ORIGINS_H
#define ONCEMORE_NET_ORIGINS_H

#include "server/net/http_request.h"
#include "server/net/net.h"

/* Whether a server that only this machine should reach must refuse the request, whatever it asks.
 */
bool origin_is_intruder(const http_request *request, const net_options *options);

bool origin_may_connect(const http_request *request, const net_options *options);

/* False if the browser says that another site's page sent it. */
bool origin_is_own_page(const http_request *request);

#endif
