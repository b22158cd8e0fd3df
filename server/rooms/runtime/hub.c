#include "server/rooms/runtime/hub.h"

/* The hub looks at the clock on every beat, so a much longer gap is time in which it did not run.
 */
enum { HEARTBEAT_MS = 250, LONGEST_GAP_MS = 750 };

int64_t hub_running_ms(rooms *hub)
{
    running_time *time = &hub->time;
    int64_t now_ms = hub_now_us(hub) / 1000;
    if (now_ms - time->seen_ms > LONGEST_GAP_MS)
        time->suspended_ms += now_ms - time->seen_ms - HEARTBEAT_MS;
    time->seen_ms = now_ms;
    return now_ms - time->suspended_ms;
}

static void beat(void *owner)
{
    rooms *hub = owner;
    hub_running_ms(hub);
    if (hub->by_code)
        hub_start_heartbeat(hub);
}

void hub_start_heartbeat(rooms *hub)
{
    hub->time.heartbeat.ring = beat;
    hub->time.heartbeat.owner = hub;
    hub->world.set_alarm(hub->world.context, &hub->time.heartbeat, HEARTBEAT_MS);
}

void hub_report_if_stopped(rooms *hub)
{
    void (*stopped)(void *) = hub->stopped;
    if (stopped && !hub->jobs) {
        hub->stopped = NULL;
        stopped(hub->stopped_context);
    }
}

void hub_submit(rooms *hub, store_job *job)
{
    hub->jobs++;
    hub->world.submit(hub->world.context, job);
}

void hub_job_done(rooms *hub)
{
    hub->jobs--;
    hub_report_if_stopped(hub);
}

void hub_random_text(rooms *hub, const char *alphabet, char *text, size_t length)
{
    size_t letters = strlen(alphabet), filled = 0;
    while (filled < length) {
        uint8_t bytes[32];
        hub->world.random(hub->world.context, bytes, sizeof bytes);
        for (size_t i = 0; i < sizeof bytes && filled < length; i++)
            if (bytes[i] < 256 - 256 % letters) /* the rest would favour the first letters */
                text[filled++] = alphabet[bytes[i] % letters];
    }
    text[length] = '\0';
}

token_hash hub_make_token(rooms *hub, char token[TOKEN_LENGTH + 1])
{
    hub_random_text(hub, "0123456789abcdef", token, TOKEN_LENGTH);
    return hash_token(token);
}
