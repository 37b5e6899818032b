/* The judges of lab 7's Delivery. They follow every payload between each client and the server. */
#ifndef GRADER_LABS_07_PACKET_LOSS_ACK_JUDGES_H
#define GRADER_LABS_07_PACKET_LOSS_ACK_JUDGES_H

#include "grader/referee/review.h"

/* Payloads are numbered in turn, and each one's acks name exactly those that had come. */
bool acks_tell_the_truth(Review *review);

/* The same, and each payload is reported once, in time, and as its acks say. */
bool acks_and_reports_are_true(Review *review);

/* The reports are true, and at most a tenth of the payloads that got through are reported lost. */
bool reports_are_patient(Review *review);

/* All of those, in one pass over the match. */
bool acks_are_true_and_reports_patient(Review *review);

#endif
