/* Reads a Mahimahi trace: a whole number of milliseconds on each line. */
#ifndef NET_FORMATS_MAHIMAHI_H
#define NET_FORMATS_MAHIMAHI_H

#include "net/simulated/capacity.h"
#include "text/text_file.h"

/* Whether a line is a number and nothing else, be it a valid one or not. */
bool mahimahi_recognises(const char *line);

/* Passes over a banner, and lines that start with '#'. The caller frees `turns_ms`, whatever
 * happens. */
bool mahimahi_read(TextFile *file, Capacity *capacity, Problem *problem);

#endif
