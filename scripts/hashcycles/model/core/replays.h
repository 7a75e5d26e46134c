/* Spares a pipeline the runs that it has seen before. A run is the ops up to a branch.
 *
 * A pipeline with a `rebase` does the same whenever it meets a run in the same state, provided
 * that the caches hit and no store is under way. Then its next state is known, so the cycles are
 * exactly those of stepping. No profile is kept. */
#ifndef REPLAYS_H
#define REPLAYS_H

#include "model.h"

/* These stand in for the pipeline's own functions. */
void replays_start(struct pipeline *pipeline);
void replays_step(struct group *group, uint64_t address);
void replays_branched(struct op *op, int taken, enum prediction prediction);

/* Has the pipeline take all that is put off, so that it may be used directly. */
void replays_settle(void);
double replays_now(void);

#endif
