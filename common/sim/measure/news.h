/* Whether each player was told, once, of each kill, pick-up, victory and line of chat. */
#ifndef SIM_MEASURE_NEWS_H
#define SIM_MEASURE_NEWS_H

#include "sim/measure/tally.h"
#include "sim/truth.h"

/* News that is younger than this when a run ends may still be on its way, and is not counted. */
#define NEWS_GRACE_US (2 * SECOND)

enum { NEWS_REMEMBERED = 256 };

typedef struct {
    uint8_t kind;  /* 0 in an empty slot */
    uint32_t mark; /* its tick, or for chat a fingerprint of its text */
    PlayerId player;
    uint8_t other;
    Micros at_us;
    bool seen;
} OwedNews;

typedef struct {
    OwedNews owed[MAX_PLAYERS][NEWS_REMEMBERED]; /* by node, in a ring */
    uint32_t owed_count[MAX_PLAYERS];
    NodeSet listening;
    int64_t forgotten_unseen;
    int64_t repeated;
    NodeId repeated_to; /* the last */
    int64_t owed_in_all;
} NewsMeter;

void news_observe(NewsMeter *meter, const Truth *truth, const Frame *frame);

int64_t news_lost(const NewsMeter *meter, Micros now_us);

#endif
