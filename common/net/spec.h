/* What --network takes: the name of a preset, or a netem line. Either describes each direction. */
#ifndef NET_SPEC_H
#define NET_SPEC_H

#include "net/netem.h"

bool spec_parse(const char *text, LinkSpec *spec, Problem *problem);

typedef struct {
    char text[2 * NETEM_MAX_BYTES];
} SpecSummary;

/* For people: "home-wifi (round trip 38 ms, jitter 9 ms, loss 0.5%)". A netem line stands for
 * itself. */
SpecSummary spec_summary(const char *text);

#endif
