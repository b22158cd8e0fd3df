#include "server/rooms/runtime/match.h"

#include "server/rooms/state/match.h"

static bool must_be_recorded(const room_state *state, store_job_kind job)
{
    if (!state->is_match || state->match.recorded == MATCH_FINISHED)
        return false;
    /* Also as the room is put away, which ties the record of an older release to its room. */
    return job != STORE_SAVE || state->put_away || state->match.recorded != match_status_of(state);
}

void match_join_job(room *room, store_job *job)
{
    match_state *match = &room->state.match;
    if (!must_be_recorded(&room->state, job->kind))
        return;
    /* Until the match has finished, the room's lease keeps every other writer off its record. */
    job->record =
        (store_record){.kind = MATCH_RECORD_KIND,
                       .expected_version = job->kind == STORE_CREATE ? 0 : STORE_ANY_VERSION};
    memcpy(job->record.key, match->terms.id, sizeof job->record.key);
    if (job->kind == STORE_DELETE)
        return;
    uint64_t version;
    room->hub->world.random(room->hub->world.context, &version, sizeof version);
    match->recorded = match_status_of(&room->state);
    buffer *bytes = &room->changes.match_record;
    bytes->length = 0;
    match_write_record(bytes, room->code, &room->state);
    job->record.version = (int64_t)(version >> 2) + 1;
    job->record.status = (int)match->recorded;
    job->record.keep_ms = match->terms.keep_ms;
    job->record.stays_with_room = match->recorded != MATCH_FINISHED;
    job->record.bytes = buffer_span(bytes);
}

void match_job_stored(room *room)
{
    const rooms_world *world = &room->hub->world;
    if (!room->state.is_match || !*room->schedule.job.record.kind)
        return;
    buffer_free(&room->changes.match_record);
    if (world->match_changed)
        world->match_changed(world->context, room->state.match.terms.id);
}
