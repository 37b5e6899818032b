/* Measures a simulated network as one would a real one: by sending numbered packets across it. */
#ifndef NET_SURVEY_H
#define NET_SURVEY_H

#include "net/layout.h"

/* Of each packet, with its UDP and IP headers. */
enum { SURVEY_PACKET_BYTES = 100 };

typedef struct {
    NodeId from, to;
    bool echoed; /* each packet is sent straight back, and its round trip is measured */
    size_t count;
    Micros interval_us;
} SurveyPlan;

typedef struct {
    Samples samples; /* the first copy of each packet */
    SampleFigures figures;
    int64_t duplicated;    /* packets that came more than once */
    int64_t reordered;     /* packets that came after one that was sent later */
    Micros longest_gap_us; /* with nothing arriving */
} Survey;

/* The caller frees the samples, whatever happens. Returns false if memory runs out. */
bool survey_run(Survey *survey, const Layout *layout, uint64_t seed, SurveyPlan plan);

#endif
