/* netlab relay */
#include "app/relay_server.h"
#include "grader/output/json.h"
#include "grader/sdl/runs.h"

#include <inttypes.h>

static Outcome report(RelayCounts counts, const Options *options, Problem *problem) {
    if (options_have(options, OPTION_JSON)) {
        return json_print(json_pack("{si sI sI sI}", "format", JSON_FORMAT, "rooms",
                                    (json_int_t)counts.rooms_made, "carried",
                                    (json_int_t)counts.carried, "over_rate",
                                    (json_int_t)counts.over_rate),
                          OUTCOME_SUCCESS, problem);
    }
    printf("Rooms made: %" PRId64 ". Packets carried: %" PRId64
           ". Dropped as over the rate: %" PRId64 ".\n",
           counts.rooms_made, counts.carried, counts.over_rate);
    return OUTCOME_SUCCESS;
}

Outcome run_relay(const Home *home, const Options *options, Problem *problem) {
    (void)home;
    const uint16_t port = options_have(options, OPTION_PORT)
                              ? (uint16_t)options->numbers[OPTION_PORT]
                              : RELAY_USUAL_PORT;
    RelayCounts counts;
    return relay_server_run(port, options->numbers[OPTION_STAY], &counts, problem)
               ? report(counts, options, problem)
               : OUTCOME_BAD_INPUT;
}
