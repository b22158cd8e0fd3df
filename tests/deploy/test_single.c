#include "client/link/apply_patch.h"
#include "tests/deploy/site.h"

#define UPGRADE                                                                                    \
    "-i -H 'Connection: Upgrade' -H 'Upgrade: websocket' -H 'Sec-WebSocket-Version: 13' "          \
    "-H 'Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==' "

static site start(const char *address_connections)
{
    site site = site_prepare();
    site.nodes[0] = SERVE("--db", "none", "--trust-proxy", "--public-metrics", "--allow-origin",
                          "https://friend.test", "--idle-seconds", "5", "--max-address-connections",
                          address_connections);
    site_start_proxy(&site, "Caddyfile");
    return site;
}

static void the_page_is_served_over_tls_and_the_metrics_are_not(void **state)
{
    (void)state;
    site site = start("256");
    site_run(&site, "fetch -i $SITE/r/ABCDEF");
    assert_said(&site, "<html");
    assert_said(&site, "Strict-Transport-Security");
    site_run(&site, "fetch -i $SITE/metrics");
    assert_said(&site, "HTTP/1.1 403");
    site_run(&site, "fetch -i http://localhost:%d/r/ABCDEF", site.http_port);
    assert_said(&site, "Location: https://localhost/r/ABCDEF");
    site_stop(&site);
}

static void limits_count_the_real_client_whatever_it_claims(void **state)
{
    (void)state;
    site site = start("1");
    player first = player_at(site.url);
    player_ask(&first, "'type':'room.create','name':'Ada'");
    site_run(&site, "fetch " UPGRADE "-H 'X-Forwarded-For: 192.0.2.1' $SITE/ws");
    assert_said(&site, "server_full");
    site_run(&site, "fetch " UPGRADE "--interface 127.0.0.2 -H \"Origin: $SITE\" $SITE/ws");
    assert_said(&site, "\"reason\":\"idle\"");
    player_close(&first);
    site_stop(&site);
}

static void patches_pass_the_proxy_compressed(void **state)
{
    (void)state;
    site site = start("256");
    link_address address;
    assert_null(link_address_parse(&address, site.url));
    player host = player_at(site.url);
    player watcher = {.link = link_open_as(&address, LINK_COMPRESSED), .seq = -1};
    player_ask(&host, "'type':'room.create','name':'Ada'");
    player_ask(&watcher, "'type':'hello','patches':true");
    assert_true(link_is_compressed(watcher.link));
    player_ask(&watcher, "'type':'room.join','room':'%s','name':'Bo','spectate':true", host.room);
    player_ask(&host, "'type':'battle.start','powerlevel':1");
    player_settle(&host);
    while (!*state_text(&host, "battle.outcome"))
        player_choose(&host);
    cJSON *held = cJSON_Duplicate(state_at(&watcher, ""), true);
    for (int64_t seq = watcher.seq; seq < host.seq; seq = json_get_int(watcher.message, "seq", 0)) {
        assert_string_equal(player_receive(&watcher), "patch");
        assert_true(link_apply_patch(held, json_get(watcher.message, "patch")));
    }
    assert_true(cJSON_Compare(held, state_at(&host, ""), true));
    assert_true(link_wire_bytes(watcher.link) < link_wire_bytes(host.link) / 2);
    cJSON_Delete(held);
    player_close(&watcher);
    player_close(&host);
    site_stop(&site);
}

static void play_follows_an_https_invite_only_to_the_right_certificate(void **state)
{
    (void)state;
    site site = start("256");
    player host = player_at(site.url);
    player_ask(&host, "'type':'room.create','name':'Ada'");

    assert_int_equal(
        site_run(&site, "\"$PROGRAM\" play --name Bo $SITE/r/%s </dev/null", host.room), 0);
    assert_said(&site, "Ada");
    assert_int_equal(site_run(&site,
                              "\"$PROGRAM\" play --name Cy https://127.0.0.1:%d/r/%s </dev/null",
                              site.https_port, host.room),
                     1);
    assert_said(&site, "mismatch");
    assert_int_equal(
        site_run(&site, "SSL_CERT_FILE=other.crt \"$PROGRAM\" play --name Cy $SITE/r/%s </dev/null",
                 host.room),
        1);
    assert_said(&site, "certificate");
    player_close(&host);
    site_stop(&site);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_is_served_over_tls_and_the_metrics_are_not),
        cmocka_unit_test(limits_count_the_real_client_whatever_it_claims),
        cmocka_unit_test(patches_pass_the_proxy_compressed),
        cmocka_unit_test(play_follows_an_https_invite_only_to_the_right_certificate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
