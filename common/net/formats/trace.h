/* A file that holds a recording of a real link: a ping log, or a Mahimahi trace. */
#ifndef NET_FORMATS_TRACE_H
#define NET_FORMATS_TRACE_H

#include "base/hash.h"
#include "net/formats/ping_log.h"
#include "net/simulated/capacity.h"
#include "net/simulated/ping_replay.h"

typedef struct {
    char name[64]; /* the end of its path */
    bool is_ping_log;
    PingLog log;
    PingReplay replay;
    Capacity capacity;
} Trace;

/* Tells which it is by what is in it. Returns NULL on failure. */
Trace *trace_read(TextFile *file, Problem *problem);
void trace_destroy(Trace *trace);

/* Replays a ping log with this time between its probes, whatever it says itself. */
bool trace_set_interval(Trace *trace, Micros interval_us, Problem *problem);

/* Of what was understood, and so the same however the file was saved. */
Hash trace_hash(const Trace *trace);

#endif
