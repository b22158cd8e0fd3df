/* A room that holds a match keeps the match's record in step with its snapshot, in the same write.
 * So a crash leaves a match whole or absent. */
#ifndef ONCEMORE_ROOMS_RUNTIME_MATCH_H
#define ONCEMORE_ROOMS_RUNTIME_MATCH_H

#include "server/rooms/runtime/room.h"

/* Adds the record to a job of the room, if it must go with it. */
void match_join_job(room *room, store_job *job);
void match_job_stored(room *room);

#endif
