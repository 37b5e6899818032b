/* Stage 8: the server judges a shot as its shooter saw it. This stage links every technique, so it
 * is also the one in which a lecture switches them off. */
#include "netcode/glue/claims.h"
#include "netcode/glue/machine.h"

static bool is_on(const MatchConfig *match, uint8_t lab) {
    return (match->switched_off >> lab & 1U) == 0;
}

static void *create(const PeerConfig *config, Micros now_us) {
    const MatchConfig *match = &config->match;
    const Scenery *scenery =
        is_on(match, STAGE_EXTRAPOLATION) ? &scenery_reckoned : &scenery_blended;
    const Techniques techniques = {
        .scenery = is_on(match, STAGE_INTERPOLATION) ? scenery : NULL,
        .driver = is_on(match, STAGE_PREDICTION) ? &driver_predicting : &driver_thin,
        .courier = is_on(match, STAGE_PACKET_LOSS) ? &courier_reliable : &courier_once,
        .umpire = is_on(match, STAGE_LAG_COMPENSATION) ? &umpire_rewinding : NULL,
        .forge = match->clients_cheat ? claims_forge : NULL,
        .believe = match->trusts_claims ? claims_believe : NULL,
    };
    return machine_create(config, techniques, now_us);
}

const PeerProgram stage_8 = {create, machine_step, machine_destroy};
