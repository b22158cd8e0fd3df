#include "common/combat/trace.h"

#include "common/combat/play.h"
#include "common/text/utf8.h"

void combat_trace_describe(buffer *out, const combat_trace *trace)
{
    const int64_t *number = trace->numbers;
    for (const char *at = trace->label; *at; at++) {
        if (*at == '#')
            buffer_add_int(out, *number++);
        else if (*at == '~')
            buffer_add_milli(out, *number++);
        else if (*at == '$')
            utf8_add_printable(out, trace->text, strlen(trace->text));
        else
            buffer_add_char(out, *at);
    }
}

void play_trace(const play *play, event_source source, const char *label, const int64_t *numbers)
{
    combat_trace trace = {play->actor, play->target, source, play->events->count, label, {0}, ""};
    memcpy(trace.numbers, numbers, sizeof trace.numbers);
    play->events->trace(play->events->trace_context, &trace);
}

void play_trace_text(const play *play, const char *text)
{
    combat_trace trace = {play->actor, play->target, play->source, play->events->count,
                          "$",         {0},          text};
    play->events->trace(play->events->trace_context, &trace);
}
