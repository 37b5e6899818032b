#include "netcode/glue/techniques.h"

#include "netcode/glue/claims.h"

Techniques core_techniques(const MatchConfig *match) {
    const Scenery *scenery =
        match_uses_lab(match, STAGE_EXTRAPOLATION) ? &scenery_reckoned : &scenery_blended;
    return (Techniques){
        .scenery = match_uses_lab(match, STAGE_INTERPOLATION) ? scenery : NULL,
        .driver = match_uses_lab(match, STAGE_PREDICTION) ? &driver_predicting : &driver_thin,
        .courier = match_uses_lab(match, STAGE_PACKET_LOSS) ? &courier_reliable : &courier_once,
        .umpire = match_uses_lab(match, STAGE_LAG_COMPENSATION) ? &umpire_rewinding : NULL,
        .forge = match->clients_cheat ? claims_forge : NULL,
        .believe = match->trusts_claims ? claims_believe : NULL,
    };
}
