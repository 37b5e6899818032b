/* Lists the packets of a match, decoded by the written protocol. */
#ifndef GRADER_OUTPUT_TRAFFIC_H
#define GRADER_OUTPUT_TRAFFIC_H

#include "grader/os/text.h"
#include "sim/frame.h"

#include <stdio.h>

/* "DATA token=7 commands first=120 count=3", or what is wrong with it. */
const char *traffic_describe(const Packet *packet, bool from_server);

/* Reads a recording from its start, and prints a line for each packet that a node got or sent
 * near one moment. NO_NODE stands for them all. */
void traffic_print_around(FILE *recording, Micros at_us, NodeId node);

#endif
