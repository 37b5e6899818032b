/* Lists the packets of a frame, decoded by the written protocol. */
#ifndef GRADER_OUTPUT_TRAFFIC_H
#define GRADER_OUTPUT_TRAFFIC_H

#include "sim/frame.h"

/* Prints a line for each packet that one of `nodes` got or sent. */
void traffic_print(const RunInfo *info, const Frame *frame, NodeSet nodes);

#endif
