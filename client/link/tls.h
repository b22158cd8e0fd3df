/* TLS as a filter between buffers, so that the link alone touches the socket. */
#ifndef ONCEMORE_LINK_TLS_H
#define ONCEMORE_LINK_TLS_H

#include <openssl/ssl.h>
#include <stdbool.h>

#include "common/text/buffer.h"

/* A session that accepts only a trusted certificate for `host`; NULL if OpenSSL cannot make one. */
SSL *tls_open(const char *host);

/* Takes bytes from the server, adds what they held to `plain` and any answer to `wire`. With no
 * bytes it begins the handshake. False, with words in `problem`, when the session is over. */
bool tls_decrypt(SSL *session, span received, buffer *plain, buffer *wire, buffer *problem);

/* For use once the handshake is finished. */
void tls_encrypt(SSL *session, span plain, buffer *wire);

#endif
