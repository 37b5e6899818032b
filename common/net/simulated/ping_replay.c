#include "net/simulated/ping_replay.h"

#include "base/integers.h"

#include <stdlib.h>

#define MINUTE_US (60 * SECOND)

/* A probe gets back only if it survives both ways, so 1 - L = (1 - p) * (1 - p). */
static Chance one_way_loss(int64_t lost, int64_t sent) {
    const int64_t both_ways = (sent - lost) * CHANCE_CERTAIN / sent * CHANCE_CERTAIN;
    int64_t one_way = 0;
    for (int64_t bit = 1 << 19; bit > 0; bit /= 2) {
        one_way += (one_way + bit) * (one_way + bit) <= both_ways ? bit : 0;
    }
    return (Chance)(CHANCE_CERTAIN - one_way);
}

static void mark_outages(PingReplay *replay, const Samples *round_trips) {
    for (size_t i = 0; i < replay->count; i++) {
        const size_t lost = samples_lost_from(round_trips, i);
        for (size_t n = 0; lost >= PING_OUTAGE_PROBES && n < lost; n++) {
            replay->moments[i + n].loss = CHANCE_CERTAIN;
        }
        i += lost;
    }
}

static void distribute_other_losses(PingMoment *moments, const Micros *round_trips_us,
                                    size_t count) {
    int64_t sent = 0;
    int64_t lost = 0;
    for (size_t i = 0; i < count; i++) {
        sent += moments[i].loss == 0;
        lost += moments[i].loss == 0 && round_trips_us[i] == SAMPLE_LOST;
    }
    const Chance loss = lost > 0 ? one_way_loss(lost, sent) : 0;
    for (size_t i = 0; i < count; i++) {
        moments[i].loss = moments[i].loss == 0 ? loss : moments[i].loss;
    }
}

/* A lost probe has the delay of the last reply before it, or else of the first. */
static void fill_delays(PingReplay *replay, const Samples *round_trips) {
    const size_t first_reply = samples_lost_from(round_trips, 0);
    Micros round_trip_us = first_reply < replay->count ? round_trips->delays_us[first_reply] : 0;
    for (size_t i = 0; i < replay->count; i++) {
        round_trip_us =
            round_trips->delays_us[i] != SAMPLE_LOST ? round_trips->delays_us[i] : round_trip_us;
        replay->moments[i].delay_us = round_trip_us / 2;
    }
}

static PingMoment mean_of(const PingReplay *replay) {
    Micros delay_us = 0;
    int64_t loss = 0;
    for (size_t i = 0; i < replay->count; i++) {
        delay_us += replay->moments[i].delay_us;
        loss += replay->moments[i].loss;
    }
    const int64_t count = int_max(1, (int64_t)replay->count);
    return (PingMoment){delay_us / count, (Chance)(loss / count)};
}

bool ping_replay_make(PingReplay *replay, const Samples *round_trips) {
    const size_t count = round_trips->count;
    *replay = (PingReplay){.moments = calloc(count, sizeof *replay->moments),
                           .count = count,
                           .interval_us = round_trips->interval_us};
    if (replay->moments == NULL) {
        return false;
    }
    mark_outages(replay, round_trips);

    /* What is left over at the end joins the last minute, since it may be too short to judge. */
    const size_t minute = (size_t)int_max(MINUTE_US / replay->interval_us, 2 * PING_OUTAGE_PROBES);
    for (size_t first = 0; first < count;) {
        const size_t length = count - first < 2 * minute ? count - first : minute;
        distribute_other_losses(&replay->moments[first], &round_trips->delays_us[first], length);
        first += length;
    }
    fill_delays(replay, round_trips);
    replay->mean = mean_of(replay);
    return true;
}

PingMoment ping_replay_at(const PingReplay *replay, Micros at_us) {
    return replay->moments[at_us / replay->interval_us % (int64_t)replay->count];
}
