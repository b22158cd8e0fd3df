#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/text/alloc.h"
#include "tests/deploy/site.h"
#include "tests/store/postgres/postgres.h"

enum { URL_BYTES = 64 };

typedef struct cluster {
    test_postgres database;
    site site;
    char urls[SITE_NODES][URL_BYTES];
    player host; /* of a room on node b */
} cluster;

static int start(void **state)
{
    cluster *all = *state = alloc_zeroed(1, sizeof *all);
    test_postgres_create(&all->database);
    all->site = site_prepare();
    for (int i = 0; i < SITE_NODES; i++) {
        char url[URL_BYTES];
        snprintf(url, sizeof url, "%s/node/%c", all->site.url, 'a' + i);
        all->site.nodes[i] = SERVE("--db", all->database.url, "--trust-proxy", "--public-metrics",
                                   "--advertise", url, "--lease-ms", "3000");
        memcpy(all->urls[i], url, sizeof url);
    }
    site_start_proxy(&all->site, "cluster.caddy");
    all->host = player_at(all->urls[1]);
    player_ask(&all->host, "'type':'room.create','name':'Ada'");
    return 0;
}

static int stop(void **state)
{
    cluster *all = *state;
    player_close(&all->host);
    site_stop(&all->site);
    test_postgres_destroy(&all->database);
    free(all);
    return 0;
}

static const char *moved_to(const player *player)
{
    return cJSON_GetStringValue(cJSON_GetObjectItem(player->message, "address"));
}

static void moved_names_an_address_that_leads_to_the_owner(void **state)
{
    cluster *all = *state;
    player lost = player_at(all->urls[2]);
    player_try(&lost, "'type':'room.join','room':'%s','name':'Bo'", all->host.room);
    assert_non_null(moved_to(&lost));
    assert_string_equal(moved_to(&lost), all->urls[1]);
    player guest = player_at(moved_to(&lost));
    player_ask(&guest, "'type':'room.join','room':'%s','name':'Bo'", all->host.room);
    player_close(&lost);
    player_close(&guest);
}

static void play_follows_moved_by_itself(void **state)
{
    cluster *all = *state;
    int status = site_run(&all->site, "\"$PROGRAM\" play --name Cy $SITE/node/a/r/%s </dev/null",
                          all->host.room);
    assert_said(&all->site, "Ada");
    assert_int_equal(status, 0);
}

static void metrics_are_denied_under_a_node_too(void **state)
{
    site *site = &((cluster *)*state)->site;
    site_run(site, "for path in metrics node/a/metrics node/a/healthz node/unknown/healthz; do "
                   "fetch -o /dev/null -w '%%{http_code} ' $SITE/$path; done");
    assert_said(site, "403 403 200 200");
}

static void a_dead_nodes_address_leads_to_the_node_that_adopts_its_room(void **state)
{
    cluster *all = *state;
    server_kill(&all->site.nodes[1]);
    int64_t give_up_ms = link_now_ms() + PATIENCE_MS;
    while (site_run(&all->site, "fetch -f $SITE/node/b/healthz || ! sleep 1") != 0)
        assert_true(link_now_ms() < give_up_ms);
    char address[URL_BYTES];
    memcpy(address, all->urls[1], sizeof address);
    for (bool resumed = false; !resumed; usleep(250 * 1000)) {
        assert_true(link_now_ms() < give_up_ms);
        player again = player_at(address);
        resumed = !*player_try(&again, "'type':'room.resume','room':'%s','token':'%s'",
                               all->host.room, all->host.token);
        if (resumed)
            assert_string_equal(state_text(&again, "room.seats.0.name"), "Ada");
        else if (moved_to(&again))
            snprintf(address, sizeof address, "%s", moved_to(&again));
        player_close(&again);
    }
}

int main(void)
{
    /* They share one cluster, which the last leaves a node short. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moved_names_an_address_that_leads_to_the_owner),
        cmocka_unit_test(play_follows_moved_by_itself),
        cmocka_unit_test(metrics_are_denied_under_a_node_too),
        cmocka_unit_test(a_dead_nodes_address_leads_to_the_node_that_adopts_its_room),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
