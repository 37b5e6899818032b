#include "netcode/stage.h"

#include "netcode/lockstep.h"

#define ROW(number, name, ...)                                                                     \
    _Static_assert((name) == (number), "the rows are numbered from 0, in order");
STAGE_LIST(ROW)
#undef ROW

#define ROW(number, ...) &stage_##number##_descriptor,
const Stage *const stage_descriptors[STAGE_COUNT] = {STAGE_LIST(ROW)};
#undef ROW

uint8_t stage_max_input_delay(uint8_t stage) {
    const uint8_t own = stage_get(stage)->max_input_delay;
    return own != 0 ? own : MAX_INPUT_DELAY;
}
