#include "tests/kit/support.h"

#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <sys/socket.h>
#include <sys/wait.h>

enum { FOR_NAME, FOR_IP, EXPIRED, UNTRUSTED, CERTIFICATES, DAY_SECONDS = 86400 };

typedef struct identities {
    EVP_PKEY *key;
    X509 *certificates[CERTIFICATES];
} identities;

static X509 *self_signed(EVP_PKEY *key, int number)
{
    X509 *certificate = X509_new();
    char subject[] = {(char)('a' + number), '\0'};
    X509_set_version(certificate, 2);
    X509_gmtime_adj(X509_getm_notBefore(certificate), -2L * DAY_SECONDS);
    X509_gmtime_adj(X509_getm_notAfter(certificate),
                    number == EXPIRED ? -DAY_SECONDS : DAY_SECONDS);
    X509_NAME *name = X509_get_subject_name(certificate);
    X509_NAME_add_entry_by_txt(name, "O", MBSTRING_ASC, (const uint8_t *)subject, -1, -1, 0);
    X509_set_issuer_name(certificate, name);
    X509_set_pubkey(certificate, key);
    X509_EXTENSION *names = X509V3_EXT_conf_nid(
        NULL, NULL, NID_subject_alt_name, number == FOR_IP ? "IP:127.0.0.1" : "DNS:localhost");
    X509_add_ext(certificate, names, -1);
    X509_EXTENSION_free(names);
    X509_sign(certificate, key, EVP_sha256());
    return certificate;
}

static int make_identities(void **state)
{
    identities *all = *state = alloc_zeroed(1, sizeof *all);
    const char *path = scratch_path("trusted.pem");
    all->key = EVP_EC_gen("P-256");
    FILE *trusted = fopen(path, "w");
    for (int i = 0; i < CERTIFICATES; i++) {
        all->certificates[i] = self_signed(all->key, i);
        if (i != UNTRUSTED)
            PEM_write_X509(trusted, all->certificates[i]);
    }
    return fclose(trusted) || setenv("SSL_CERT_FILE", path, 1);
}

static int free_identities(void **state)
{
    identities *all = *state;
    for (int i = 0; i < CERTIFICATES; i++)
        X509_free(all->certificates[i]);
    EVP_PKEY_free(all->key);
    free(all);
    return 0;
}

/* Answers the client's first frame with the name that it asked for in SNI. */
static _Noreturn void serve_once(int listener, const identities *all, int number)
{
    SSL *session = SSL_new(SSL_CTX_new(TLS_server_method()));
    SSL_use_certificate(session, all->certificates[number]);
    SSL_use_PrivateKey(session, all->key);
    SSL_set_fd(session, accept(listener, NULL, NULL));
    char request[1024] = "";
    buffer answer = {0};
    if (SSL_accept(session) <= 0 || SSL_read(session, request, sizeof request - 1) <= 0)
        _exit(0);
    add_upgrade(&answer, request);
    SSL_write(session, answer.data, (int)answer.length);
    SSL_read(session, request, sizeof request);
    const char *name = SSL_get_servername(session, TLSEXT_NAMETYPE_host_name);
    name = name ? name : "no name";
    SSL_write(session, request,
              snprintf(request, sizeof request, "\x81%c%s", (int)strlen(name), name));
    _exit(0);
}

static void expect_outcome(void **state, int number, const char *start, const char *words)
{
    link_address address;
    int listener = listen_on(&address, start, "");
    pid_t server = fork();
    if (server == 0)
        serve_once(listener, *state, number);
    close(listener);
    server_link *link = link_open(&address);
    span message;
    link_send_text(link, "{}");
    bool answered = link_receive(link, &message, PATIENCE_MS) == LINK_MESSAGE;
    assert_contains(answered ? message.data : link_error(link), words);
    assert_int_equal(answered, !strstr(words, "refused"));
    link_close(link);
    waitpid(server, NULL, 0);
}

static void a_trusted_certificate_for_the_host_is_accepted(void **state)
{
    expect_outcome(state, FOR_NAME, "https://localhost:", "localhost");
    expect_outcome(state, FOR_IP, "wss://127.0.0.1:", "no name");
}

static void a_certificate_for_another_host_is_refused(void **state)
{
    expect_outcome(state, FOR_IP, "https://localhost:", "refused: hostname mismatch");
    expect_outcome(state, FOR_NAME, "https://127.0.0.1:", "refused: IP address mismatch");
}

static void an_expired_or_untrusted_certificate_is_refused(void **state)
{
    expect_outcome(state, EXPIRED, "https://localhost:", "refused: certificate has expired");
    expect_outcome(state, UNTRUSTED, "https://localhost:", "refused: self");
}

static void a_redirect_to_https_is_followed_with_what_was_queued(void **state)
{
    link_address plain, secure;
    int proxy = listen_on(&plain, "http://127.0.0.1:", "");
    int listener = listen_on(&secure, "https://127.0.0.1:", "");
    pid_t server = fork();
    if (server == 0) {
        dprintf(accept(proxy, NULL, NULL),
                "HTTP/1.1 301 Moved Permanently\r\nlocation: https://127.0.0.1:%d/ws\r\n\r\n",
                secure.port);
        serve_once(listener, *state, FOR_IP);
    }
    close(proxy);
    close(listener);
    server_link *link = link_open(&plain);
    span message;
    link_send_text(link, "{}");
    assert_int_equal(link_receive(link, &message, PATIENCE_MS), LINK_MESSAGE);
    assert_true(link_destination(link)->tls);
    link_close(link);
    waitpid(server, NULL, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trusted_certificate_for_the_host_is_accepted),
        cmocka_unit_test(a_certificate_for_another_host_is_refused),
        cmocka_unit_test(a_redirect_to_https_is_followed_with_what_was_queued),
        cmocka_unit_test(an_expired_or_untrusted_certificate_is_refused),
    };
    return cmocka_run_group_tests(tests, make_identities, free_identities);
}
