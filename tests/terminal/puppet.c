#include "tests/terminal/puppet.h"

#include <netinet/in.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/scratch.h"

puppet puppet_listen(void)
{
    puppet made = {.listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), .peer = -1};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    assert_int_equal(bind(made.listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(made.listener, 8), 0);
    assert_int_equal(getsockname(made.listener, (struct sockaddr *)&address, &size), 0);
    snprintf(made.address, sizeof made.address, "127.0.0.1:%d", ntohs(address.sin_port));
    return made;
}

static void await(int fd)
{
    assert_int_equal(poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, PATIENCE_MS), 1);
}

void puppet_greet(puppet *puppet)
{
    await(puppet->listener);
    puppet_hang_up(puppet);
    puppet->peer = accept4(puppet->listener, NULL, NULL, SOCK_CLOEXEC);
    puppet_expect(puppet, "\"hello\"");
    puppet_reply(puppet, "ok", "'protocol':1,'heroes':[{'name':'Mage'}],'powerlevels':[1]");
}

static void read_request(puppet *puppet)
{
    size_t length = 0;
    do {
        await(puppet->peer);
        assert_true(length < sizeof puppet->request);
        assert_int_equal(read(puppet->peer, puppet->request + length, 1), 1);
    } while (puppet->request[length++] != '\n');
    puppet->request[length - 1] = '\0';
    const char *id = strstr(puppet->request, "\"id\":");
    puppet->id = id ? strtoll(id + strlen("\"id\":"), NULL, 10) : -1;
}

const char *puppet_expect(puppet *puppet, const char *part)
{
    for (read_request(puppet); strstr(puppet->request, "\"ping\""); read_request(puppet))
        puppet_reply(puppet, "ok", "'pong':true");
    if (!strstr(puppet->request, part))
        fail_msg("expected %s in %s", part, puppet->request);
    return puppet->request;
}

void puppet_send(puppet *puppet, const char *message)
{
    buffer line = {0};
    add_with_quotes(&line, message);
    buffer_add_char(&line, '\n');
    assert_int_equal(write(puppet->peer, line.data, line.length), line.length);
    buffer_free(&line);
}

void puppet_reply(puppet *puppet, const char *type, const char *fields)
{
    char message[1024];
    snprintf(message, sizeof message, "{'type':'%s','id':%lld,%s}", type, puppet->id, fields);
    puppet_send(puppet, message);
}

void puppet_send_battle(puppet *puppet, int turn, const char *text)
{
    char message[4096];
    snprintf(message, sizeof message,
             "{'type':'state','seq':%d,'state':{'room':{'code':'ABCDEF','phase':'battle','host':0,"
             "'seats':[{'seat':0,'name':'Ada','hero':'%s','presence':'online'}]},"
             "'battle':{'turn':%d,'open':0,'waiting':true,'outcome':'','seedhash':'00',"
             "'participants':[{'name':'Ada','seat':0,'hp':9,'maxhp':9},"
             "{'name':'%s','seat':-1,'hp':9,'maxhp':9,'resistances':{'%s':150}}],"
             "'turns':[[{'kind':'pass','caster':1,'target':1,'blurb':'%s'}]],"
             "'options':[{'action':'attack','name':'Attack','description':'%s','targets':[1]}]}}}",
             turn, text, turn, text, text, text, text);
    puppet_send(puppet, message);
}

void puppet_recall(puppet *puppet)
{
    puppet_expect(puppet, "\"room.history\"");
    puppet_reply(puppet, "error", "'code':'unknown_type'");
}

void puppet_seat(puppet *puppet, const char *text)
{
    puppet_greet(puppet);
    puppet_expect(puppet, "\"room.join\"");
    puppet_send_battle(puppet, 5, text);
    puppet_reply(puppet, "ok", "'room':'ABCDEF','seat':0,'token':'secret'");
    puppet_recall(puppet);
}

void puppet_hang_up(puppet *puppet)
{
    if (puppet->peer >= 0)
        close(puppet->peer);
    puppet->peer = -1;
}

void puppet_close(puppet *puppet)
{
    puppet_hang_up(puppet);
    close(puppet->listener);
}
