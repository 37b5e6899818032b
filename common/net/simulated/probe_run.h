/* Measures a simulated network as one would a real one: by sending numbered packets across it. */
#ifndef NET_SIMULATED_PROBE_RUN_H
#define NET_SIMULATED_PROBE_RUN_H

#include "net/simulated/layout.h"

/* Of each packet, with its UDP and IP headers. */
enum { PROBE_RUN_PACKET_BYTES = 100 };

typedef struct {
    NodeId from, to;
    bool echoed; /* each packet is sent straight back, and its round trip is measured */
    size_t count;
    Micros interval_us;
} ProbeRunPlan;

typedef struct {
    Samples samples; /* the first copy of each packet */
    SampleFigures figures;
    int64_t duplicated;    /* packets that came more than once */
    int64_t reordered;     /* packets that came after one that was sent later */
    Micros longest_gap_us; /* with nothing arriving */
} ProbeRun;

/* The caller frees the samples, whatever happens. Returns false if memory runs out. */
bool probe_run_run(ProbeRun *probe_run, const Layout *layout, uint64_t seed, ProbeRunPlan plan);

#endif
