/* Works out why a prediction differs from the referee's, by trying the usual mistakes. */
#ifndef GRADER_REFEREE_REPLAY_CAUSES_H
#define GRADER_REFEREE_REPLAY_CAUSES_H

#include "grader/referee/received.h"

/* What one client has been through. All zeros has had no snapshot. */
typedef struct {
    Tick newest_predicted;
    bool was_overtaken; /* a snapshot has come for a tick that it had not yet predicted */
    bool has_snapshot;
    CrateSet first_destroyed, ever_destroyed;
} ReplayHistory;

/* Must be shown each frame of the client, with its newest snapshot. */
void replay_history_update(ReplayHistory *history, const World *world, const Journal *journal);

/* Whether a prediction has exactly the position and the hull of `tank`. */
bool replay_gave(const PredictedState *predicted_state, const Tank *tank);

/* Adds a cause to the finding about a wrong prediction. Returns false. */
bool replay_explain(Review *review, NodeId node, const Received *received,
                    const ReplayHistory *history, const PredictedState *predicted_state);

#endif
