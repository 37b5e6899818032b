/* Reads the saved output of ping into one sample for each probe. */
#ifndef NET_FORMATS_PING_LOG_H
#define NET_FORMATS_PING_LOG_H

#include "net/simulated/samples.h"
#include "text/text_file.h"

typedef struct {
    Samples round_trips;    /* the first reply to each probe, however late it was */
    bool interval_is_known; /* otherwise it is taken to be ping's usual second */
    uint32_t runs;          /* of ping, joined end to end */
    int64_t duplicates;
} PingLog;

/* Whether a line can only be from ping, given the one before it. */
bool ping_log_recognises(const char *before, const char *line);

/* The caller frees the samples, whatever happens. */
bool ping_log_read(TextFile *file, PingLog *log, Problem *problem);

#endif
