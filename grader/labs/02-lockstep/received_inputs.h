/* For lab 2: what each lockstep peer has been told by each other, going by the packets alone. */
#ifndef GRADER_LABS_02_LOCKSTEP_RECEIVED_INPUTS_H
#define GRADER_LABS_02_LOCKSTEP_RECEIVED_INPUTS_H

#include "grader/referee/review.h"

/* The part of the handout in which commands travel. */
enum { SENDING_PART = 2 };

/* One peer's dealings with one other. */
typedef struct {
    Tick have;     /* their commands have come, up to this tick */
    Tick acked;    /* they have said that ours have, up to this tick */
    Tick last_ack; /* in the last packet to come, which may have been overtaken */
    bool heard;
    Micros heard_us; /* by our clock */

    Micros sent_us; /* when we last sent to them, by the simulator's */
    Tick sent_first, sent_end;
} InputsFromPeer;

typedef struct {
    InputsFromPeer all_received[MAX_PLAYERS][MAX_PLAYERS];
} ReceivedInputs;

ReceivedInputs received_inputs_start(const Review *review);

/* Enters the review's current packet, if it is a valid INPUTS. */
void received_inputs_add(ReceivedInputs *received_inputs, const Review *review);

#endif
