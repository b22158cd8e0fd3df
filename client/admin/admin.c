#include "client/admin/admin.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "client/admin/table.h"
#include "client/link/fetch.h"
#include "common/text/alloc.h"
#include "common/text/utf8.h"

enum { TIMEOUT_MS = 20000, MAX_DEPTH = 16, MAX_PAGES = 20000 };

/* Each `*` of the pattern stands for the next of `parts`. */
static void add_path(buffer *out, const char *pattern, const char *const *parts)
{
    buffer_add_text(out, "/api/v1/");
    for (; *pattern; pattern++) {
        if (*pattern != '*') {
            buffer_add_char(out, *pattern);
            continue;
        }
        for (const unsigned char *at = (const unsigned char *)*parts++; *at; at++) {
            if (*at < 0x80 && isalnum(*at))
                buffer_add_char(out, (char)*at);
            else
                buffer_add_format(out, "%%%02X", *at);
        }
    }
}

/* Takes `body` over; it may be NULL. */
static cJSON *call(admin *admin, const char *method, const char *pattern, const char *const *parts,
                   cJSON *body)
{
    buffer path = {0}, text = {0};
    add_path(&path, pattern, parts);
    char *sent = body ? cJSON_PrintUnformatted(body) : NULL, error[LINK_ERROR_BYTES];
    fetch_request request = {
        method, buffer_text(&path), admin->token, {sent, sent ? strlen(sent) : 0}, TIMEOUT_MS};
    int status = link_fetch(&admin->server, &request, &text, error);
    json_problem problem;
    cJSON *answer =
        status == 204 ? cJSON_CreateObject() : json_parse(buffer_span(&text), MAX_DEPTH, &problem);
    if (!status)
        buffer_add_text(&admin->problem, error);
    else if (status >= 300 && *json_get_text(answer, "message"))
        buffer_add_text(&admin->problem, json_get_text(answer, "message"));
    else if (status >= 300 || !cJSON_IsObject(answer))
        buffer_add_format(&admin->problem,
                          "the server answered with HTTP status %d, not as the API does%s", status,
                          status / 100 == 3 ? "; try its https:// address" : "");
    buffer_free(&path);
    buffer_free(&text);
    cJSON_free(sent);
    cJSON_Delete(body);
    if (!admin->problem.length)
        return answer;
    cJSON_Delete(answer);
    return NULL;
}

static const char *const *words_of(const admin *admin)
{
    return (const char *const *)admin->words;
}

/* All pages of a list as one. Rooms come and go, so they are paged by the last code seen. */
static cJSON *ask_for_all(admin *admin, const char *key, const char *pattern, const char *filter)
{
    cJSON *all = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(all, key);
    bool more = true, is_partial = false;
    for (int page = 0; more && page < MAX_PAGES; page++) {
        char number[INT_TEXT_BYTES + 1];
        *format_int(number, page) = '\0';
        const cJSON *last = list->child ? list->child->prev : NULL;
        const char *parts[] = {filter ? json_get_text(last, "code") : number, filter};
        cJSON *answer = call(admin, "GET", pattern, parts, NULL);
        if (!answer) {
            cJSON_Delete(all);
            return NULL;
        }
        cJSON *items = cJSON_GetObjectItem(answer, key);
        while (cJSON_IsArray(items) && items->child)
            cJSON_AddItemToArray(list, cJSON_DetachItemFromArray(items, 0));
        more = json_get_bool(answer, "more");
        is_partial |= json_get_bool(answer, "partial");
        cJSON_Delete(answer);
    }
    cJSON_AddBoolToObject(all, "more", more);
    cJSON_AddBoolToObject(all, "partial", is_partial);
    return all;
}

static void add_line(buffer *out, const char *before, const char *text, const char *after)
{
    buffer_add_text(out, before);
    utf8_add_printable(out, text, strlen(text));
    buffer_add_format(out, "%s\n", after);
}

static cJSON *ask_who(admin *admin)
{
    return ask_for_all(admin, "rooms", "rooms?after=*&name=*",
                       admin->word_count ? admin->words[0] : "");
}

static void add_member(table *table, const cJSON *member)
{
    int64_t seat = json_get_int(member, "seat", -1);
    if (seat < 0)
        table_add(table, "watches");
    else
        table_add(table, "%" PRId64, seat);
    const char *address = json_get_text(member, "address");
    table_add(table, "%s", *address ? address : "offline");
    table_add(table, "%s", json_get_text(member, "name"));
}

static void show_who(const admin *admin, const cJSON *answer, buffer *out)
{
    static const char *const lists[] = {"members", "away"};
    table table = table_begin("ROOM PHASE SEAT ADDRESS NAME");
    const cJSON *room, *member;
    cJSON_ArrayForEach (room, json_get(answer, "rooms")) {
        for (size_t i = 0; i < COUNT_OF(lists); i++) {
            cJSON_ArrayForEach (member, json_get(room, lists[i])) {
                table_add(&table, "%s", json_get_text(room, "code"));
                table_add(&table, "%s", json_get_text(room, "phase"));
                add_member(&table, member);
            }
        }
    }
    table_end(&table,
              admin->word_count ? "No room has anyone of that name." : "Nobody is in a room.", out);
}

static cJSON *ask_room(admin *admin)
{
    return call(admin, "GET", "rooms/*", words_of(admin), NULL);
}

static void show_room(const admin *admin, const cJSON *room, buffer *out)
{
    (void)admin;
    add_line(out, "Room   ", json_get_text(room, "code"),
             json_get_bool(room, "public") ? " (public)" : "");
    add_line(out, "Phase  ", json_get_text(room, "phase"), "");
    if (*json_get_text(room, "match"))
        add_line(out, "Match  ", json_get_text(room, "match"), "");
    buffer_add_char(out, '\n');
    table seats = table_begin("SEAT PRESENCE HERO LEVEL NAME"),
          members = table_begin("SEAT ADDRESS NAME");
    const cJSON *each;
    cJSON_ArrayForEach (each, json_get(room, "seats")) {
        int64_t seat = json_get_int(each, "seat", 0);
        table_add(&seats, "%" PRId64 "%s", seat,
                  seat == json_get_int(room, "host", -1) ? " host" : "");
        table_add(&seats, "%s", json_get_text(each, "presence"));
        table_add(&seats, "%s", json_get_text(each, "hero"));
        table_add(&seats, "%" PRId64, json_get_int(each, "level", 0));
        table_add(&seats, "%s", json_get_text(each, "name"));
    }
    table_end(&seats, "No seat is taken.", out);
    buffer_add_char(out, '\n');
    cJSON_ArrayForEach (each, json_get(room, "members"))
        add_member(&members, each);
    table_end(&members, "Nobody is connected.", out);
}

static cJSON *ask_announce(admin *admin)
{
    buffer text = {0};
    for (size_t i = 0; i < admin->word_count; i++)
        buffer_add_format(&text, "%s%s", i ? " " : "", admin->words[i]);
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "text", buffer_text(&text));
    buffer_free(&text);
    return call(admin, "POST", "announcements", words_of(admin), body);
}

static void show_announced(const admin *admin, const cJSON *answer, buffer *out)
{
    (void)admin;
    add_line(out, "Announced: ", json_get_text(answer, "text"), "");
}

static cJSON *ask_ban(admin *admin)
{
    if (!admin->word_count)
        return ask_for_all(admin, "bans", "bans?page=*", NULL);
    cJSON *body = cJSON_CreateObject();
    if (admin->hours > 0)
        cJSON_AddNumberToObject(body, "hours", admin->hours);
    if (admin->reason)
        cJSON_AddStringToObject(body, "reason", admin->reason);
    return call(admin, "PUT", "bans/*", words_of(admin), body);
}

static void add_ban(table *table, const cJSON *ban)
{
    time_t until = (time_t)json_get_int(ban, "until", -1);
    struct tm local;
    char date[64] = "never";
    if (until >= 0 && localtime_r(&until, &local))
        strftime(date, sizeof date, "%Y-%m-%d %H:%M %Z", &local);
    table_add(table, "%s", json_get_text(ban, "address"));
    table_add(table, "%s", date);
    table_add(table, "%s", json_get_text(ban, "reason"));
}

static void show_bans(const admin *admin, const cJSON *answer, buffer *out)
{
    table table = table_begin("BANNED ENDS REASON");
    if (admin->word_count)
        add_ban(&table, answer);
    const cJSON *ban;
    cJSON_ArrayForEach (ban, json_get(answer, "bans"))
        add_ban(&table, ban);
    table_end(&table, "No address is banned.", out);
}

static cJSON *ask_unban(admin *admin)
{
    return call(admin, "DELETE", "bans/*", words_of(admin), NULL);
}

static void show_unbanned(const admin *admin, const cJSON *answer, buffer *out)
{
    (void)answer;
    add_line(out, "", admin->words[0], " may connect.");
}

static bool holds_open_match(admin *admin, const cJSON *room)
{
    const char *id = json_get_text(room, "match");
    cJSON *match = *id ? call(admin, "GET", "matches/*", &id, NULL) : NULL;
    admin->problem.length = 0; /* a result that was collected is not found */
    bool is_open = match && strcmp(json_get_text(match, "status"), "finished") != 0 &&
                   strcmp(json_get_text(match, "room"), json_get_text(room, "code")) == 0;
    cJSON_Delete(match);
    return is_open;
}

/* Only a person is asked: a script has said what it wants. */
static bool agrees_to_call_off(const char *match)
{
    if (!isatty(STDIN_FILENO))
        return true;
    buffer question = {0};
    add_line(&question, "This calls off match ", match, ", and its result goes with it.");
    fprintf(stderr, "%sClose the room? [y/N] ", buffer_text(&question));
    buffer_free(&question);
    return tolower(getchar()) == 'y';
}

static cJSON *ask_close(admin *admin)
{
    /* A room that cannot be read may still be closed. */
    cJSON *room = ask_room(admin), *answer = NULL;
    const char *match = json_get_text(room, "match");
    bool calls_off = holds_open_match(admin, room);
    if (calls_off && !agrees_to_call_off(match))
        buffer_add_text(&admin->problem, "the room was left as it is");
    else
        answer = call(admin, "DELETE", "rooms/*", words_of(admin), NULL);
    if (answer && calls_off)
        cJSON_AddStringToObject(answer, "calledoff", match);
    cJSON_Delete(room);
    if (answer)
        buffer_free(&admin->problem);
    return answer;
}

static void show_closed(const admin *admin, const cJSON *answer, buffer *out)
{
    add_line(out, "Room ", admin->words[0], " is closed.");
    if (*json_get_text(answer, "calledoff"))
        add_line(out, "Match ", json_get_text(answer, "calledoff"),
                 " is called off, and its backend will get no result.");
}

static cJSON *ask_reissue(admin *admin)
{
    return call(admin, "POST", "rooms/*/seats/*/token", words_of(admin), NULL);
}

static void show_link(const admin *admin, const cJSON *answer, buffer *out)
{
    (void)admin;
    add_line(out, "The seat's old token is void. Give this link to ", json_get_text(answer, "name"),
             ":");
    add_line(out, "", json_get_text(answer, "link"), "");
}

static cJSON *ask_status(admin *admin)
{
    return call(admin, "GET", "status", words_of(admin), NULL);
}

static void show_status(const admin *admin, const cJSON *answer, buffer *out)
{
    (void)admin;
    table table = table_begin("NODE VERSION CLIENTS ROOMS ACTIONS MEMORY STORE");
    const cJSON *node;
    cJSON_ArrayForEach (node, json_get(answer, "nodes")) {
        const char *problem = json_get_text(node, "problem");
        table_add(&table, "%s", json_get_text(node, "address"));
        table_add(&table, "%s", json_get_text(node, "version"));
        table_add(&table, "%" PRId64, json_get_int(node, "connections", 0));
        table_add(&table, "%" PRId64, json_get_int(node, "rooms", 0));
        table_add(&table, "%" PRId64, json_get_int(node, "actions", 0));
        table_add(&table, "%" PRId64 " MiB", json_get_int(node, "memory", 0) >> 20);
        table_add(&table, "%s", *problem ? problem : "healthy");
    }
    table_end(&table, "No node answered.", out);
}

const admin_action admin_actions[] = {
    {"who", "[NAME]", "List who is in a room, or find a name, also offline", 0, 1, ask_who,
     show_who},
    {"room", "CODE", "Show a room's seats and who is connected", 1, 1, ask_room, show_room},
    {"announce", "TEXT", "Show a line to every client", 1, SIZE_MAX, ask_announce, show_announced},
    {"ban", "[ADDRESS]", "Turn an address away, or list the bans", 0, 1, ask_ban, show_bans},
    {"unban", "ADDRESS", "Lift a ban", 1, 1, ask_unban, show_unbanned},
    {"close", "CODE", "Delete a room, with its party", 1, 1, ask_close, show_closed},
    {"reissue", "CODE SEAT", "Make a new link to a player's seat", 2, 2, ask_reissue, show_link},
    {"status", "", "Show each node's load", 0, 0, ask_status, show_status},
    {0},
};
