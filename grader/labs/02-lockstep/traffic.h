/* Lab 2's limit on traffic, for the checks in which sending more would hide a loss. */
#ifndef GRADER_LABS_02_LOCKSTEP_TRAFFIC_H
#define GRADER_LABS_02_LOCKSTEP_TRAFFIC_H

#include "grader/labs/02-lockstep/received_inputs.h"

/* All zeros has seen nothing. */
typedef struct {
    int64_t sent_bytes;
    int64_t needed_bytes; /* for one packet a step to each player, with just what they are owed */
    bool has_sent_copies; /* more packets in a step than there are other players */
    WorstInstance worst;  /* the step with the most bytes to spare */
} Traffic;

/* Adds the current frame, whose packets `received_inputs` has been shown. */
void traffic_add_frame(Traffic *traffic, const Review *review,
                       const ReceivedInputs *received_inputs);

/* Fails if more than 1.5 times the needed bytes were sent. */
bool traffic_is_within_limit(const Traffic *traffic, Review *review);

#endif
