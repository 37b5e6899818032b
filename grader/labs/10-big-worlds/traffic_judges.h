/* The judges of what lab 10's two ends send. Each rule is about one end, and what had reached it,
 * so a failure says which end is wrong. */
#ifndef GRADER_LABS_10_BIG_WORLDS_TRAFFIC_JUDGES_H
#define GRADER_LABS_10_BIG_WORLDS_TRAFFIC_JUDGES_H

#include "grader/referee/review.h"

/* Fragments are never further ahead of the rate than transfer.h allows. */
bool fragments_are_paced(Review *review);

/* The same, and they use at least 85% of the rate while there is much to send. */
bool fragments_keep_to_the_rate(Review *review);

/* A client names each fragment that comes within 100 ms, and the server does not send one again
 * once it has been named. If the world arrives, the server hears of all of it. */
bool fragments_are_acknowledged(Review *review);

/* A client answers batches, and the server does not send an edit that it knows to have arrived. */
bool edits_are_acknowledged(Review *review);

/* A client sends no ack when nothing is coming, and names no fragment when none is. */
bool acks_come_to_an_end(Review *review);

#endif
