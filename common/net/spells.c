#include "net/spells.h"

#include "net/spread.h"

Micros spells_left(Spells *spells, SpellSpec spec, Micros now_us) {
    if (spec.length_us == 0) {
        return 0;
    }
    while (spells->ends_us <= now_us) {
        spells->starts_us =
            spells->ends_us + spread_exponential(spec.every_us - spec.length_us, &spells->random);
        spells->ends_us = spells->starts_us + spread_exponential(spec.length_us, &spells->random);
    }
    return now_us >= spells->starts_us ? spells->ends_us - now_us : 0;
}

Chance spells_share(SpellSpec spec) {
    return spec.length_us > 0 ? (Chance)(spec.length_us * CHANCE_CERTAIN / spec.every_us) : 0;
}
