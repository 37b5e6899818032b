#include "netcode/bulletin.h"

#include "netcode/formats.h"
#include "netcode/protocol.h"

static const Field bulletin_fields[] = {
    UNSIGNED_FIELD(Bulletin, tick, TICK_BITS),
    SIGNED_FIELD(Bulletin, ahead, EARLY_BITS),
    UNSIGNED_FIELD(Bulletin, gone, ROLLBACK_PLAYERS),
    {0},
};

static void code_legacy(Codec codec, Legacy *legacy) {
    legacy->last = codec_number(codec, legacy->last, TICK_BITS);
    legacy->count =
        (uint8_t)codec_count(codec, legacy->count, COUNT_BITS,
                             legacy->last < ROLLBACK_REACH ? legacy->last : ROLLBACK_REACH);
    for (uint8_t i = 0; i < legacy->count; i++) {
        codec_fields(codec, command_fields, &legacy->commands[i]);
        if (!command_is_legal(legacy->commands[i])) {
            codec_fail(codec);
        }
    }
}

void bulletin_code(Codec codec, Bulletin *bulletin) {
    codec_fields(codec, bulletin_fields, bulletin);
    for (PlayerId player = 0; player < ROLLBACK_PLAYERS; player++) {
        if (players_has(bulletin->gone, player)) {
            code_legacy(codec, &bulletin->legacies[player]);
        }
    }
}
