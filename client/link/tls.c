#include "client/link/tls.h"

#include <openssl/err.h>
#include <openssl/x509v3.h>

enum { RECORD_BYTES = 16384 };

/* Shared by every link, because reading the system's certificates takes far longer than a
 * handshake. OpenSSL looks at SSL_CERT_FILE and SSL_CERT_DIR here, once. */
static SSL_CTX *shared_context(void)
{
    static SSL_CTX *context;
    if (!context && (context = SSL_CTX_new(TLS_client_method()))) {
        SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
        SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
        SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
        SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
        SSL_CTX_set_default_verify_paths(context);
    }
    return context;
}

static bool expect_host(SSL *session, const char *host)
{
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host))
        return true;
    /* To OpenSSL a leading dot stands for any subdomain; a trailing one is in no certificate. */
    char name[256];
    size_t length = strlen(host);
    if (!length || *host == '.')
        return false;
    snprintf(name, sizeof name, "%.*s", (int)length - (host[length - 1] == '.'), host);
    SSL_set_hostflags(session, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    return SSL_set1_host(session, name) && SSL_set_tlsext_host_name(session, name);
}

SSL *tls_open(const char *host)
{
    SSL_CTX *context = shared_context();
    SSL *session = context ? SSL_new(context) : NULL;
    if (!session)
        return NULL;
    SSL_set_bio(session, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    SSL_set_connect_state(session);
    if (SSL_get_rbio(session) && SSL_get_wbio(session) && expect_host(session, host))
        return session;
    SSL_free(session);
    return NULL;
}

static void collect_output(SSL *session, buffer *wire)
{
    BIO *output = SSL_get_wbio(session);
    size_t pending = BIO_ctrl_pending(output), taken = 0;
    if (pending && BIO_read_ex(output, buffer_reserve(wire, pending), pending, &taken))
        wire->length += taken;
}

static void describe_failure(SSL *session, int failure, buffer *problem)
{
    long verdict = SSL_get_verify_result(session);
    const char *reason = ERR_reason_error_string(ERR_peek_error());
    if (verdict != X509_V_OK)
        buffer_add_format(problem, "its certificate was refused: %s",
                          X509_verify_cert_error_string(verdict));
    else if (failure == SSL_ERROR_ZERO_RETURN)
        buffer_add_text(problem, "the server closed the connection");
    else
        buffer_add_format(problem, "TLS failed: %s%s", reason ? reason : "no reason given",
                          SSL_is_init_finished(session) ? "" : " (does this port speak https?)");
}

bool tls_decrypt(SSL *session, span received, buffer *plain, buffer *wire, buffer *problem)
{
    ERR_clear_error();
    if (received.length)
        BIO_write(SSL_get_rbio(session), received.data, (int)received.length);
    int count;
    while ((count = SSL_read(session, buffer_reserve(plain, RECORD_BYTES), RECORD_BYTES)) > 0)
        plain->length += (size_t)count;
    int failure = SSL_get_error(session, count);
    collect_output(session, wire);
    if (failure != SSL_ERROR_WANT_READ)
        describe_failure(session, failure, problem);
    return failure == SSL_ERROR_WANT_READ;
}

void tls_encrypt(SSL *session, span plain, buffer *wire)
{
    if (plain.length)
        SSL_write(session, plain.data, (int)plain.length);
    collect_output(session, wire);
}
