#include "netcode/packed.h"

#include "base/integers.h"

enum { SIZE_BITS = 11, LEAD_BITS = 8, LEAD_BIAS = 1 << (LEAD_BITS - 1) };

static const Field envelope_fields[] = {
    UNSIGNED_FIELD(Packed, tick, TICK_BITS),
    SIGNED_FIELD(Packed, acknowledgement.early, EARLY_BITS),
    UNSIGNED_FIELD(Packed, has_own_world, FLAG_BITS),
    UNSIGNED_FIELD(Packed, has_own_horde, FLAG_BITS),
    {0},
};

void packed_code(Codec codec, Packed *packed) {
    codec_fields(codec, envelope_fields, packed);

    /* The newest command is nearly always close to the snapshot's own tick. */
    const int64_t lead = (int64_t)packed->acknowledgement.newest - packed->tick;
    if (codec_number(codec, int_abs(lead) < LEAD_BIAS, FLAG_BITS) != 0) {
        packed->acknowledgement.newest =
            packed->tick + codec_number(codec, (uint32_t)(lead + LEAD_BIAS), LEAD_BITS) - LEAD_BIAS;
    } else {
        packed->acknowledgement.newest =
            codec_number(codec, packed->acknowledgement.newest, TICK_BITS);
    }
    packed->size = (uint16_t)codec_count(codec, packed->size, SIZE_BITS, PAYLOAD_MAX_BYTES);
    codec_bytes(codec, packed->bytes, packed->size);
}
